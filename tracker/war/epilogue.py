"""How a war ended and why, and what became of those who flew in it."""

from fractions import Fraction

from msgspec import Struct

from tracker.core.phrasing import counted, tally
from tracker.core.state import State
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.prisoners import Captivity, captivities
from tracker.war.ending import conditions_in_words
from tracker.war.mission import Mission, in_points
from tracker.war.model import War, the_theatre
from tracker.war.service import Service, services
from tracker.war.theatre import Ending

_MOST_ACES, _LEAST_VICTORIES = 5, 2


class Afterword(Struct, frozen=True):
    """`why` and `account` are sentences. The roll of honour is in the order of the losses."""

    why: str
    account: str
    players: list[Service]
    roll_of_honour: list[Service]
    prisoners: list[Captivity]
    enemy_aces: list[Service]


def afterword(state: State) -> Afterword | None:
    """None while the war goes on."""
    ending = state.get(War).ending
    if ending is None:
        return None
    everyone = services(state)
    ours = [each for each in everyone if each.ours]
    enemy = the_theatre(state).enemy.name
    theirs = (each for each in everyone if state.get(Pilot, each.id).side == enemy)
    return Afterword(
        why=_why(state, ending),
        account=_account(state, ours),
        players=sorted((each for each in ours if each.player), key=lambda e: (e.player, e.id)),
        roll_of_honour=sorted((e for e in ours if e.is_lost), key=lambda e: e.fate_date or ""),
        prisoners=captivities(state, (each.id for each in ours), since=state.get(War).began),
        enemy_aces=[each for each in theirs if each.victories >= _LEAST_VICTORIES][:_MOST_ACES],
    )


def _why(state: State, ending: Ending) -> str:
    war, goal = state.get(War), the_theatre(state).goal
    why = f"It ended on {war.ended}, at a score of {in_points(war.score)}."
    if ending != Ending(ending.result, ending.title, ending.text, ending.after):
        why += f" This ending comes with {conditions_in_words(ending)}."
    else:
        why += " Time had run out."
    if ending.result != "victory" and goal is not None:
        why += f" Victory took a score of {in_points(goal)}."
    return why


def _account(state: State, ours: list[Service]) -> str:
    war = state.get(War)
    verdicts = [state.get(Mission, number).verdict for number in war.mission_numbers]
    flown = counted(len(verdicts) - verdicts.count("declined"), "mission")
    victories = sum((each.score for each in ours), Fraction())
    best = ours[0] if victories else None
    lead = f" {best.name} led with {tally(best.score)}." if best else ""
    founders = [each for each in ours if state.get(Pilot, each.id).joined <= war.began]
    left = sum(not each.fate for each in founders)
    stayed = "all" if left == len(founders) > 1 else left or "none"
    return (
        f"{the_theatre(state).squadron.name} flew {flown} and achieved"
        f" {verdicts.count('achieved') or 'none'}. Its pilots' confirmed victories came to"
        f" {tally(victories)}.{lead} Of the {counted(len(founders), 'pilot')} who began the war,"
        f" {stayed} {'were' if left > 1 else 'was'} with the squadron at the end."
    )
