"""What became of a pilot or an aircraft, in the words of a squadron's log or roster."""

import re
from dataclasses import dataclass

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.importers.cells import check_length, is_nothing, looks_numeric, quoted, whole_number
from tracker.squadron.model import aircraft, pilot
from tracker.squadron.sorties.paper.outcome import Fate

# H: the HP lost to a wound of which the paper gives no figure.
UNSTATED_WOUND = 1

# The gravest first.
_FATES: dict[Fate, str] = {
    "killed": r"killed( in action)?|kia|dead|died( of wounds)?|deceased",
    "captured": r"captured|pow|prisoner( of war)?",
    "missing": r"missing( in action)?|mia|ftr|(failed to|did not) return",
}
_WOUNDED = r"(slightly |badly |seriously )?(wounded|injured|hurt)|wia"
_PILOT_STATUS: dict[pilot.Status, str] = {
    "active": r"active|alive|ok|fit|ready|available|operational|serving|on duty|yes",
    "on-leave": r"(on )?leave|resting|rested|away|absent|sick|(in )?hospital",
    "transferred": r"transferred|posted( away)?",
    "retired": r"retired|tour expired|invalided( out)?|discharged",
}
_UNFIT = r"unserviceable|u/s|damaged|(in|under) repair"
_AIRCRAFT_STATUS: dict[aircraft.Status, str] = {
    "in-service": r"in service|serviceable|ok|active|ready|available|operational|airworthy|reserve"
    rf"|spare|yes|{_UNFIT}",
    "lost": r"lost|destroyed|shot down|missing|crashed",
    "written-off": r"written off|write off|w/o|scrapped|struck off( charge)?|soc|retired",
    "transferred": r"transferred|exchanged|handed (in|over)",
}
_SAFE = r"ok|safe|(returned|landed|home)( safely)?|rtb|unhurt|rescued|picked up|dco|aborted"
_LOST = r"lost|shot down|crashed|ditched|destroyed|written off|collided|down(ed)?"
_FORCED_DOWN = r"forced down|(forced?|crash|belly) land(ed|ing)"
_BAILED_OUT = r"(bailed|baled)( out)?|parachuted"
_CAUSES = {
    "flak": r"\b(flak|aa|anti.aircraft|ground fire)\b",
    "oil": r"\boil\b",
    "fuel": r"\b(fuel|petrol)\b",
    "fire": r"\b(on fire|caught fire|in flames|engine fire|burn(ed|t|ing))\b",
    "landing": r"\bon landing\b",
}
_CIRCUMSTANCE = r"( (by|over|near|in|into|at|off|on|after|with) .*| ?\(.*\))?"
_WRITTEN_OFF = r"\b(written off|w/o|scrapped|soc)\b"
# What is never a mere circumstance, unless it is hedged.
_OF_THE_PILOT = rf"\b({'|'.join((*_FATES.values(), _WOUNDED, _BAILED_OUT))})\b"
_OF_THE_FLIGHT = rf"{_OF_THE_PILOT}|{_WRITTEN_OFF}|^({_FORCED_DOWN}|crashed|ditched)\b"
_HEDGED = r"\b(presumed|believed|feared|not) \w+|dead (engine|stick)"


@dataclass
class Ending:
    """How one flight ended. `down` says how it came down, if it did."""

    down: str | None = None
    recovered: bool = False
    bailed_out: bool = False
    wounded: bool = False
    damaged: bool = False
    fate: Fate | None = None


def ending_in(text: str) -> Ending:
    """Every part must be understood, lest "shot down a 109" be taken for a loss."""
    check_length(text)
    ending = Ending()
    for part in re.split(r"[,;/\0]| and | & |\. ", _apart(text, _OF_THE_FLIGHT)):
        words = _whole(part := part.strip(" ."))
        if fate := next((key for key, said in _FATES.items() if _says(said, words)), None):
            ending.fate = next(each for each in _FATES if each in (fate, ending.fate))
        elif _says(_WOUNDED, words):
            ending.wounded = True
        elif _says(_BAILED_OUT, words):
            ending.bailed_out = True
        elif _says(_LOST, words) or _says(_FORCED_DOWN, words):
            ending.recovered = _says(_FORCED_DOWN, words) and ending.down is None
            ending.down = ending.down or part[:1].lower() + part[1:100]
        elif _says("damaged", words):
            ending.damaged = True
        elif not (_says(_SAFE, words) or is_nothing(words)):
            raise Refused(
                f"the outcome {quoted(part)} is not known: write landed, lost, forced down, bailed"
                " out, wounded, missing, captured or killed, and put the rest under Remarks."
            )
    return ending


def cause_in(how: str) -> str | None:
    """Which of the `LOSS_CAUSES` the words for a loss name, if any."""
    return next((key for key, said in _CAUSES.items() if re.search(said, plain(how))), None)


def wound_in(text: str) -> tuple[int | None, str]:
    """The HP lost, or None for a wound with no figure, and where it is."""
    if looks_numeric(text):
        return abs(whole_number(text, "wounds")), ""
    if is_nothing(text):
        return 0, ""
    if said := re.fullmatch(
        r"[-−]?([0-9]{1,4})(?: ?hp)?(?:[ :,(]+([^()0-9]*)\)?)?", text, re.IGNORECASE
    ):
        return int(said[1]), (said[2] or "").strip()
    if plain(text) in ("yes", "y", "x", "true") or _says(_WOUNDED, _tidied(text)):
        return None, ""
    raise Refused(f"wounds is {quoted(text)}: write the HP lost, as in 2 or 2 (left arm).")


def pilot_status(text: str) -> tuple[pilot.Status, bool]:
    """The gravest status that it gives, and whether it says that the pilot is wounded."""
    found: list[pilot.Status] = []
    parts = [_whole(each) for each in _apart(text, _OF_THE_PILOT).split("\0") if each.strip()]
    for words in (each for each in parts if not _says(_WOUNDED, each)):
        fits = [key for key, said in (_FATES | _PILOT_STATUS).items() if _says(said, words)]
        if not fits:
            raise Refused(
                f"status is {quoted(text)}: write active, wounded, on leave, missing, captured,"
                " killed, transferred or retired."
            )
        found += fits[:1]
    status = next((fate for fate in _FATES if fate in found), found[0] if found else "active")
    return status, len(found) < len(parts) and status != "killed"


def is_a_status(text: str) -> bool:
    patterns = (*_FATES.values(), *_PILOT_STATUS.values(), _WOUNDED, "prisoners( of war)?")
    return any(re.fullmatch(said, _tidied(text).rstrip(":")) for said in patterns)


def aircraft_status(text: str, *, is_damaged: bool) -> aircraft.Status:
    """Only damage keeps an aircraft that is in service on the ground."""
    if _tells(_WRITTEN_OFF, text) and not _says(_AIRCRAFT_STATUS["lost"], _tidied(text)):
        return "written-off"
    if _says(_UNFIT, _tidied(text)) and not is_damaged:
        raise Refused(
            f"status is {quoted(text)}, but no damage is given: add a column Damage, with such as"
            " 10 HP or controls, or write in service."
        )
    for status, said in _AIRCRAFT_STATUS.items():
        if _says(said, _tidied(text)):
            return status
    raise Refused(f"status is {quoted(text)}: write in service, lost, written off or transferred.")


def _tidied(text: str) -> str:
    return re.sub("[-_]", " ", plain(text[:200]).replace(".", ""))


def _says(pattern: str, words: str) -> bool:
    return bool(re.fullmatch(f"(?:{pattern}){_CIRCUMSTANCE}", words))


def _tells(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, re.sub(_HEDGED, "", _tidied(text))))


def _apart(text: str, grave: str) -> str:
    """Whatever is `grave` in brackets or after a dash is set between NULs, to be read by itself."""

    def parted(aside: re.Match[str]) -> str:
        return f"\0{aside[1] or aside[2]}\0" if _tells(grave, aside[1] or aside[2]) else aside[0]

    return re.sub(r"\(([^()]+)\)| [–—-] ([^,;()]+)", parted, text)


def _whole(part: str) -> str:
    """Its words, unless a fate is hidden among its circumstances."""
    words = _tidied(part).removeprefix("pilot ")
    if (after := re.search(" (by|over|near|in|into|at|on|after|with) ", words)) and _tells(
        _OF_THE_PILOT, words[after.start() :]
    ):
        raise Refused(f"{quoted(part.strip())} says two things: put a comma between them.")
    return words
