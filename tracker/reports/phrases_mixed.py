"""The players' phrases and the witnesses behind a report's rolls."""

from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceSealed, Seal
from tracker.core.orders import PhraseMixed
from tracker.core.phrasing import counted, listed
from tracker.core.witness import WitnessAnswered
from tracker.reports.sortie_data import SortieData

_MOST_QUOTED = 12
_LONGEST_QUOTE = 200


def mixed_in(data: SortieData, since: int = 0) -> str:
    """Whose words went into the sealed rolls from event `since` on, if anyone's did."""
    phrase = PhraseMixed(data.campaign.state(data.sortie.id).get(Seal).phrase)
    answers: dict[str, str] = {}
    used: dict[PhraseMixed, None] = {}
    for entry in data.history.entries:
        match event := entry.event:
            case PhraseMixed():
                phrase = event
            case DiceSealed():
                phrase = PhraseMixed("")
            case WitnessAnswered():
                answers[event.digits] = event.witness
            case DiceRolled(source="sealed") if phrase.phrase and entry.seq >= since:
                used[phrase] = None
    witnesses = {answers.get(each) for mixed in used for each in mixed.phrase.split()}
    quoted = [_quoted(each.phrase) for each in used if each.phrase.split()[0] not in answers]
    if len(quoted) > _MOST_QUOTED:
        quoted[: -_MOST_QUOTED + 1] = [counted(len(quoted) - _MOST_QUOTED + 1, "earlier phrase")]
    said = [f"Mixed into the dice: {listed(quoted)}."] if quoted else []
    if named := sorted(filter(None, witnesses)):
        said.append(f"Witnessed by {listed(named)}.")
    return " ".join(said)


def _quoted(phrase: str) -> str:
    return f"“{phrase[:_LONGEST_QUOTE]}{'…' if phrase[_LONGEST_QUOTE:] else ''}”"
