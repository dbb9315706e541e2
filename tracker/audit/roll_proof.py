"""The evidence for one roll: a revealed secret, one still sealed, or somebody's word."""

from typing import Literal

from msgspec import Struct

from tracker.audit.course import DOUBTS, SPOILED
from tracker.audit.history import History, entry_at
from tracker.audit.protection import course_of
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.faces import SealedFaces, Wanted
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceRevealed, Seal, SealAbandoned, commitment_to
from tracker.core.phrasing import listed
from tracker.core.undo import Voided

Standing = Literal["testimony", "unrevealed", "proved", "abandoned", "seeded", "contradicted"]


class Proof(Struct, frozen=True):
    """What the faces rest on. `seal` and `closed` are the events that set and ended their seal."""

    standing: Standing
    words: str
    seal: int | None = None
    closed: int | None = None
    unforeseeable: bool = False


def proof_of(history: History, seq: int, roll: DiceRolled) -> Proof:
    faces, carried = roll.faces, ""
    unforeseeable, foresight = _foresight(history, seq, roll)
    while roll.carried_from and roll.carried_from < seq:
        earlier = entry_at(history, roll.carried_from)
        if earlier is None or not isinstance(earlier.event, DiceRolled):
            break
        seq, roll = earlier.seq, earlier.event
        voided = history.state().find(Voided, earlier.command)
        stood = voided is None or voided.reopened
        carried = f"Carried from the {'earlier' if stood else 'undone'} roll #{seq}. "
    if roll.source == "table":
        what = "The faces were" if roll.faces else "Only the total was"
        return Proof("testimony", f"{carried}{what} typed in from real dice, so this is testimony.")
    then = history.state(seq)
    seal = then.get(Seal)
    phrase = f" with the phrase “{seal.phrase}”" if seal.phrase else ""
    drawn = f"{carried}Drawn under seal #{seal.seq}{phrase} (n = {roll.n})"
    closing = next(history.events(seq, types=(DiceRevealed, SealAbandoned)), None)
    closed = closing.seq if closing else None

    def proof(standing: Standing, words: str) -> Proof:
        if standing not in ("proved", "unrevealed"):
            return Proof(standing, f"{drawn}{words}.", seal.seq, closed)
        return Proof(standing, f"{drawn}{words}. {foresight}", seal.seq, closed, unforeseeable)

    if closing and isinstance(closing.event, DiceRevealed):
        if not _gives(closing.event.secret, seal, roll, faces):
            return proof("contradicted", f", but the secret in #{closed} does NOT give these faces")
    elif closing:
        return proof("abandoned", f", which #{closed} abandoned, so it can never be checked")
    if then.get(CampaignInfo).seeded:
        return proof("seeded", ". The dice are seeded, so they are no evidence")
    if closing:
        return proof("proved", f". The secret revealed in #{closed} gives exactly these faces")
    return proof(
        "unrevealed", ", whose secret is not revealed until the sortie ends or the GM reveals it"
    )


def _foresight(history: History, seq: int, roll: DiceRolled) -> tuple[bool, str]:
    """Whether nobody could foresee a roll of the tool's, and why."""
    course = course_of(history, history.command_at(seq)) if roll.source == "sealed" else None
    if course and course.spoiled:
        why = f": its orders {SPOILED[course.spoiled[0]]}"
    elif course and seq <= course.last_roll:
        after = f"{listed(course.answers)} answered" if course.answers else "the phrase came"
        return True, f"It was unforeseeable: #{course.declaration} fixed its orders before {after}."
    else:
        why = f": {DOUBTS[course.doubt]}" if course and course.doubt else ""
    return False, f"The GM could have looked ahead{why}."


def _gives(text: str, seal: Seal, roll: DiceRolled, faces: tuple[int, ...] | None) -> bool:
    try:
        secret = bytes.fromhex(text)
    except ValueError:
        return False
    wanted = Wanted(roll.who, roll.purpose, roll.dice, roll.sides)
    drawn = SealedFaces(secret).sealed(wanted, roll.n or 0, seal.phrase)
    return commitment_to(secret) == seal.commitment and drawn == faces
