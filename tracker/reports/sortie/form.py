"""The head of a report, after the RAF's Form F: the lettered entries, the aircraft, the claims."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.phrasing import capitalised, counted, listed, signed
from tracker.reports.prose import clock, formation, long_date, number, several
from tracker.reports.sortie.outcome import as_first_claimed, claimed, raid_in_full
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight

NIL = "Nil"
NOT_RECORDED = "Not recorded"


class FlightRow(NamedTuple):
    flight: Flight
    aircraft: str
    type: str
    crew: list[tuple[int, str]]
    up: str
    down: str
    remarks: str


class ClaimRow(NamedTuple):
    """One claim on the combat report's form.

    `note` says how it was first claimed if it has been `amended`, or that it was made late.
    """

    claim: Claim
    victim: str
    pilots: str
    standing: str
    note: str
    amended: bool


def entries(data: SortieData) -> list[tuple[str, str]]:
    sortie, briefing = data.sortie, data.sortie.briefing
    visibility = f" (spotting {signed(briefing.penalty)})" if briefing.penalty else ""

    def stated(detail: str, value: str) -> str:
        return value if data.is_stated(detail) else NOT_RECORDED

    # The paper may name only the enemies who were claimed.
    none_met = NOT_RECORDED if sortie.recorded else NIL
    met = f"{len(data.theirs)} recorded" if sortie.recorded else str(len(data.theirs))
    types = dict.fromkeys(data.type_of(flight.aircraft) for flight in data.theirs)
    return [
        ("Date", long_date(sortie.date)),
        ("Squadron", _squadron(data) or listed(dict.fromkeys(f.side for f in data.ours))),
        ("Duty", briefing.duty),
        ("Place", stated("place", briefing.place)),
        ("Height", stated("height", f"{briefing.height:,} ft")),
        ("Weather", stated("weather", capitalised(briefing.weather) + visibility)),
        ("Number of enemy", met if data.theirs else none_met),
        ("Type of enemy", ", ".join(types) or none_met),
        ("Enemy casualties claimed", _claimed(data)),
        ("Our casualties", _casualties(data)),
        *(("Result of raid", raid_in_full(data, raid, data.name)) for raid in data.record.raids),
    ]


def _squadron(data: SortieData) -> str:
    units = (data.then.get(Pilot, flight.pilot).profile.squadron for flight in data.ours)
    return listed(
        f"No. {unit} Squadron" if unit.isdigit() else unit for unit in dict.fromkeys(units) if unit
    )


def our_force(data: SortieData, flights: list[Flight]) -> str:
    """Such as "two Spitfires of No. 54 Squadron"."""
    return data.force(flights) + (f" of {unit}" if (unit := _squadron(data)) else "")


def flight_rows(data: SortieData, flights: list[Flight]) -> list[FlightRow]:
    start = data.sortie.briefing.time if data.is_stated("time") else ""
    return [
        FlightRow(
            flight=flight,
            aircraft=data.name(flight.aircraft),
            type=data.type_of(flight.aircraft),
            crew=[(member, data.styled(member)) for member in flight.crew],
            up=start,
            down=clock(start, flight.minutes)
            if start and flight.minutes and data.sees(flight.aircraft)
            else "",
            remarks=remarks(data, flight),
        )
        for flight in flights
    ]


def remarks(data: SortieData, flight: Flight) -> str:
    return " ".join(f"{remark}." for remark in _remarks(data, flight))


def claim_rows(data: SortieData) -> list[ClaimRow]:
    rows = []
    for claim in data.record.claims:
        first = as_first_claimed(data, claim)
        late = "made after landing" if claim.id > data.then.seq else ""
        shared = f" (1/{claim.shared_among} each)" if claim.shared_among > 1 else ""
        rows.append(
            ClaimRow(
                claim=claim,
                victim=f"{capitalised(data.type_of(claim.victim))} {data.name(claim.victim)}",
                pilots=(listed(map(data.surname, claim.pilots)) or "nobody") + shared,
                standing=f"{capitalised(claim.result)}, {claim.verdict}",
                note=f"amended: first claimed as {claimed(data, first)}" if first else late,
                amended=first is not None,
            )
        )
    return rows


def claimed_as(data: SortieData, result: str) -> str:
    """The enemy aircraft claimed with this result, such as "two He 111s"."""
    claims = (claim for claim in data.our_claims if claim.verdict != "denied")
    victims = dict.fromkeys(claim.victim for claim in claims if claim.result == result)
    return formation(map(data.type_of, victims))


def _claimed(data: SortieData) -> str:
    parts = [
        f"{victims} {result}"
        for result in ("destroyed", "probable", "damaged")
        if (victims := claimed_as(data, result))
    ]
    amended = any(as_first_claimed(data, claim) for claim in data.our_claims)
    return (capitalised("; ".join(parts)) or NIL) + (" (as amended)" if amended else "")


def _casualties(data: SortieData) -> str:
    downed = data.record.downed(data.camp)
    lost = list(filter(data.record.is_lost, downed))
    parts = [
        f"{data.force(flights)} {fate}"
        for flights, fate in ((lost, "lost"), ([f for f in downed if f not in lost], "forced down"))
        if flights
    ]
    fates = [data.fate_of(member) for flight in data.ours for member in flight.crew]
    parts += [
        f"{number(fates.count(fate))} aircrew {fate}" for fate in dict.fromkeys(fates) if fate
    ]
    return capitalised("; ".join(parts)) or NIL


def _remarks(data: SortieData, flight: Flight) -> Iterator[str]:
    word = data.system.round_name
    when = flight.out_when(word)
    if flight.joined_round:
        yield f"Joined after {counted(flight.joined_round, word)}"
    won = [claim for claim in data.record.claims_by(flight.crew) if claim.tells_of_a_fall]
    if won:
        shared = sum(claim.shared_among > 1 for claim in won)
        share = f" ({number(shared)} shared)" if shared < len(won) else " (shared)"
        yield f"Claims {several(len(won), 'destroyed', 'destroyed')}{share if shared else ''}"
    for raid in data.record.raids:
        if flight.aircraft in (*raid.bombed, *raid.turned_back):
            yield capitalised(raid.parts[flight.aircraft])
    if flight.status == "downed":
        yield f"Down{when}: {flight.out_how}"
    else:
        if data.faults(flight):
            yield "Damaged"
        if flight.out_how:
            yield f"Left{when or ' the fight'}"
        if data.landed_away(flight):
            yield "Landed away"
    for member in flight.crew:
        lot = (["bailed out"] if member in flight.bailed_out else []) + [data.fate_of(member)]
        if said := ", ".join(filter(None, lot)):
            yield f"{data.surname(member)} {said}" if len(flight.crew) > 1 else capitalised(said)
