"""The squadron's rules as they were up to revision 2, by which old commands are judged."""

from tracker.core.command import Events
from tracker.core.state import State


def kept_whole(state: State, sorties: object, events: Events) -> Events:
    """Nothing else in a sortie's record followed an amendment."""
    return events


def fall_follows_claim(state: State, sortie: object, flight: object) -> bool:
    """A paper sortie's victim stayed down, whatever became of the claim."""
    return False


def is_known_by_claim(state: State, record: object, flight: object) -> bool:
    return False


def sorties_amended(state: State, correction: object) -> tuple[int, ...]:
    """A correction named no sorties."""
    return ()


def ground_the_fallen(state: State, amendments: object, why: object) -> Events:
    """A bomber that was ruled down had still bombed."""
    yield from ()


def explained_by(state: State, log: object, first: int) -> Events:
    """What a roster brought forward stayed on the record beside the log that led to it."""
    yield from ()


def counted_afresh(state: State, order: object) -> tuple[None, None]:
    """A better skill had no price, and used up all of a pilot's experience."""
    return None, None
