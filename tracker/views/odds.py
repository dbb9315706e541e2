"""The odds of a match-up or of a mission, as tables."""

from collections import Counter

from tracker.core.commands.beginning import PRESETS
from tracker.core.phrasing import counted, listed
from tracker.core.rulebook import SWITCHES
from tracker.odds.estimate import Estimate
from tracker.odds.mission import MissionOdds
from tracker.odds.tally import Odds, SideOdds
from tracker.squadron.sorties.losses import LOSS_CAUSES
from tracker.views.blocks import Column, Layout, Paragraph, Table, number, quiet, strong


def odds_layout(odds: Odds) -> Layout:
    yield Paragraph(_headline(odds), "strong")
    yield _estimates(_outcomes(odds))
    chances = number("Downed"), number("Escapes", minor=True), number("Killed")
    who = "Pilot", Column("Aircraft", minor=True), Column("Side", minor=True)
    yield Table([*who, *chances, number("Missing", minor=True)], _flights(odds))
    shares = map(number, ("All", odds.home.side, odds.enemy.side))
    yield Table(["Cause of loss", *shares], _causes(odds))


def mission_odds_layout(odds: MissionOdds, mission: int) -> Layout:
    yield Paragraph(f"Mission {mission}, by standing orders: {counted(odds.runs, 'run')}", "strong")
    yield _estimates(odds.rows)


def _estimates(rows: list[tuple[str, str, str]]) -> Table:
    cells = [(what, strong(figure), quiet(interval)) for what, figure, interval in rows]
    return Table(["", number("Estimate"), number("95% interval")], cells)


def _headline(odds: Odds) -> str:
    usual = {name: switch.choices[0] for name, switch in SWITCHES.items()}
    usual |= PRESETS.get(odds.preset or "", {})
    unusual = [f"{name}={value}" for name, value in odds.switches.items() if value != usual[name]]
    rules = f"the {odds.preset or 'campaign'} rules" + (
        f" with {listed(unusual)}" if unusual else ""
    )
    runs = counted(odds.runs, "run") + (" from where the sortie stands" if odds.under_way else "")
    forces = f"{_force(odds.home)} against {_force(odds.enemy)}"
    return f"{forces}{_whereabouts(odds)}: {runs}, by {rules}"


def _outcomes(odds: Odds) -> list[tuple[str, str, str]]:
    """Rows of a label, a figure and its 95% interval."""
    sides = odds.home, odds.enemy
    chances = [
        *((f"{side.side} wins", side.wins) for side in sides),
        ("Equal losses", odds.even),
        ("Escape: nobody is downed", odds.escapes),
        ("No contact", odds.no_contact),
        *((f"The {side.side} raid gets through", side.raid_gets_through) for side in sides),
        *((f"A death for {side.side}", side.any_death) for side in sides),
        ("First Attacker's share of the wins", odds.first_attacker_wins),
    ]
    means = [
        *((f"Mean losses for {side.side}", side.losses) for side in sides if len(side.flights) > 1),
        ("Mean rounds to go" if odds.under_way else "Mean rounds", odds.mean_rounds),
    ]
    rows = [(what, f"{e.value:.1%}", f"{e.low:.1%} to {e.high:.1%}") for what, e in chances if e]
    rows += [(what, f"{e.value:.2f}", f"{e.low:.2f} to {e.high:.2f}") for what, e in means if e]
    if odds.median_rounds is not None:
        rows.append(("Median rounds", f"{odds.median_rounds:g}", ""))
    return rows


def _flights(odds: Odds) -> list[tuple[str, ...]]:
    """Rows of a pilot, an aircraft, a side, and four chances: downed, escapes, killed, missing."""
    return [
        (f.pilot, f.type, side.side, *map(_briefly, (f.downed, f.escapes, f.killed, f.missing)))
        for side in (odds.home, odds.enemy)
        for f in side.flights
    ]


def _causes(odds: Odds) -> list[tuple[str, ...]]:
    """Rows of a cause and its share of all losses and of each side's, the commonest first."""
    columns = odds.loss_causes, odds.home.loss_causes, odds.enemy.loss_causes
    causes = sorted(LOSS_CAUSES, key=lambda cause: -odds.loss_causes[cause])
    return [
        (LOSS_CAUSES[cause].capitalize(), *(f"{shares[cause]:.1%}" for shares in columns))
        for cause in causes
        if odds.loss_causes[cause]
    ]


def _whereabouts(odds: Odds) -> str:
    out = "" if odds.distance is None else f" {counted(odds.distance, 'mile')} out"
    ground = {"home": "", "enemy": " over enemy ground", "sea": " over the sea"}[odds.over]
    return f",{out}{ground}" if out or ground else ""


def _briefly(chance: Estimate) -> str:
    return f"{chance.value:.0%} ({100 * chance.low:.0f}–{100 * chance.high:.0f})"


def _force(side: SideOdds) -> str:
    types = Counter(flight.type for flight in side.flights)
    force = listed((f"{count} × " if count > 1 else "") + type for type, count in types.items())
    supposed = [side.quality] if side.quality else []
    supposed += [f"{key}={value}" for key, value in side.orders.items()]
    return f"{force} ({', '.join(supposed)})" if supposed else force
