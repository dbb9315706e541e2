"""The head of a report, after the RAF's Form F: the lettered entries, the aircraft, the claims."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.claim import Claim
from tracker.model.phrasing import counted, listed, spaced
from tracker.model.pilot import Pilot, PilotWounded
from tracker.model.sortie import AircraftDowned, Flight, Sortie
from tracker.reports.dossier import Dossier
from tracker.reports.prose import clock, formation, long_date, number, opening, several

NIL = "Nil"


class FlightRow(NamedTuple):
    flight: Flight
    aircraft: str
    type: str
    crew: list[tuple[int, str]]
    up: str
    down: str
    remarks: str


class ClaimRow(NamedTuple):
    """`since` is what has become of the claim after the sortie closed, if anything.

    It is `amended` if that is more than a confirmation.
    """

    claim: Claim
    victim: str
    pilots: str
    standing: str
    since: str
    amended: bool


def entries(dossier: Dossier) -> list[tuple[str, str]]:
    sortie, briefing = dossier.sortie, dossier.sortie.briefing
    visibility = f" (spotting −{-briefing.visibility})" if briefing.visibility else ""
    return [
        ("Date", long_date(sortie.date)),
        ("Squadron", squadron(dossier) or listed(dict.fromkeys(f.side for f in dossier.ours))),
        ("Duty", briefing.duty),
        ("Place", briefing.place),
        ("Height", f"{briefing.height:,} ft"),
        ("Weather", opening(briefing.weather) + visibility),
        ("Number of enemy", str(len(dossier.theirs) or NIL)),
        ("Type of enemy", ", ".join(dict.fromkeys(_types(dossier, dossier.theirs))) or NIL),
        ("Enemy casualties claimed", _claimed(dossier)),
        ("Our casualties", _casualties(dossier)),
    ]


def squadron(dossier: Dossier) -> str:
    units = (dossier.then.get(Pilot, flight.pilot).profile.squadron for flight in dossier.ours)
    return listed(
        f"No. {unit} Squadron" if unit.isdigit() else unit for unit in dict.fromkeys(units) if unit
    )


def headline(dossier: Dossier) -> str:
    """The result in a line, or nothing if no aircraft came down."""
    theirs, ours = (
        formation(_types(dossier, _downed(flights))) for flights in (dossier.theirs, dossier.ours)
    )
    if theirs and ours:
        return opening(f"{theirs} brought down, at a cost of {ours}")
    if theirs:
        return opening(f"{theirs} brought down without loss")
    return opening(f"{ours} brought down, with no enemy loss") if ours else ""


def flight_rows(dossier: Dossier, flights: list[Flight], round_word: str) -> list[FlightRow]:
    start = dossier.sortie.briefing.time
    return [
        FlightRow(
            flight,
            dossier.name(flight.aircraft),
            dossier.type_of(flight.aircraft),
            [(member, dossier.styled(member)) for member in flight.crew],
            start,
            clock(start, flight.minutes)
            if flight.minutes and dossier.sees(flight.aircraft)
            else "",
            " ".join(f"{remark}." for remark in _remarks(dossier, flight, round_word)),
        )
        for flight in flights
    ]


def claim_rows(dossier: Dossier) -> list[ClaimRow]:
    rows = []
    for id in dossier.now.get(Sortie, dossier.sortie.id).claims:
        then, now = dossier.then.find(Claim, id), dossier.now.get(Claim, id)
        claim, since = then or now, "" if then else "made after landing"
        if then and then != now:
            whose = f", to {_claimants(dossier, now)}" if now.pilots != then.pilots else ""
            result = f"{now.result}, " * (now.result != then.result)
            since = f"now {result}{now.verdict}{whose}"
        victim = f"{opening(dossier.type_of(claim.victim))} {dossier.name(claim.victim)}"
        standing = f"{opening(claim.result)}, {claim.verdict}"
        amended = now not in (claim, replace(claim, verdict="confirmed"))
        rows.append(ClaimRow(claim, victim, _claimants(dossier, claim), standing, since, amended))
    return rows


def _claimants(dossier: Dossier, claim: Claim) -> str:
    shared = f" (1/{len(claim.pilots)} each)" if len(claim.pilots) > 1 else ""
    return (listed(map(dossier.surname, claim.pilots)) or "nobody") + shared


def _types(dossier: Dossier, flights: list[Flight]) -> list[str]:
    return [dossier.type_of(flight.aircraft) for flight in flights]


def _downed(flights: list[Flight]) -> list[Flight]:
    return [flight for flight in flights if flight.status == "downed"]


def _our_claims(dossier: Dossier) -> list[ClaimRow]:
    return [row for row in claim_rows(dossier) if not dossier.is_ours(row.claim.victim)]


def claimed_as(dossier: Dossier, result: str) -> str:
    """The enemy aircraft claimed with this result that day, such as "two He 111s"."""
    claims = (row.claim for row in _our_claims(dossier) if row.claim.verdict != "denied")
    victims = dict.fromkeys(claim.victim for claim in claims if claim.result == result)
    return formation(map(dossier.type_of, victims))


def _claimed(dossier: Dossier) -> str:
    parts = [
        f"{victims} {result}"
        for result in ("destroyed", "probable", "damaged")
        if (victims := claimed_as(dossier, result))
    ]
    amended = " (since amended)" * any(row.amended for row in _our_claims(dossier))
    return (opening("; ".join(parts)) or NIL) + amended


def _casualties(dossier: Dossier) -> str:
    wrecks = {event.aircraft for _, event in dossier.each(AircraftDowned) if event.wrecked}
    downed = _downed(dossier.ours)
    lost = [flight for flight in downed if flight.aircraft in wrecks]
    parts = [
        f"{formation(_types(dossier, flights))} {fate}"
        for flights, fate in ((lost, "lost"), ([f for f in downed if f not in lost], "forced down"))
        if flights
    ]
    fates = [fate_of(dossier, member) for flight in dossier.ours for member in flight.crew]
    parts += [
        f"{number(fates.count(fate))} aircrew {fate}" for fate in dict.fromkeys(fates) if fate
    ]
    return opening("; ".join(parts)) or NIL


def fate_of(dossier: Dossier, member: int) -> str:
    """Such as "killed" or "wounded", or nothing for someone who came through unhurt."""
    status = dossier.then.get(Pilot, member).status
    if status in ("killed", "missing", "captured"):
        return spaced(status)
    return "wounded" * any(event.pilot == member for _, event in dossier.each(PilotWounded))


def _remarks(dossier: Dossier, flight: Flight, word: str) -> Iterator[str]:
    when = f" in {word} {flight.out_round}" if flight.out_round else ""
    if flight.joined_round:
        yield f"Joined after {counted(flight.joined_round, word)}"
    won = [
        claim
        for claim in (dossier.then.get(Claim, id) for id in dossier.sortie.claims)
        if claim.result == "destroyed" and claim.verdict != "denied"
        if set(claim.pilots) & set(flight.crew)
    ]
    if won:
        shared = sum(len(claim.pilots) > 1 for claim in won)
        share = f" ({number(shared)} shared)" if shared < len(won) else " (shared)"
        yield f"Claims {several(len(won), 'destroyed', 'destroyed')}{share * bool(shared)}"
    if flight.status == "downed":
        yield f"Down{when}: {flight.out_how}"
    else:
        if dossier.sees(flight.aircraft) and dossier.faults(flight):
            yield "Damaged"
        if flight.out_how:
            yield f"Left{when or ' the fight'}"
    for member in flight.crew:
        lot = ["bailed out"] * (member in flight.bailed_out) + [fate_of(dossier, member)]
        if said := ", ".join(filter(None, lot)):
            yield f"{dossier.surname(member)} {said}" if len(flight.crew) > 1 else opening(said)
