"""Turning "that roll should have been a 9" into corrections of today's figures."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.audit.as_ruled import as_ruled
from tracker.audit.derive_retelling import derive_retelling
from tracker.audit.differences import changed_figures, figures_in
from tracker.audit.history import History
from tracker.audit.what_if import Replayed, replay_with
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Run
from tracker.core.errors import Refused
from tracker.core.event import Event, with_cause
from tracker.core.remedy import Advice, Draft
from tracker.core.required_dice import dice_key
from tracker.core.state import State
from tracker.core.undo import is_reopened, is_undone
from tracker.squadron.corrections.aircraft_fields import NO_BOMBS
from tracker.squadron.corrections.correcting import Amendment
from tracker.squadron.corrections.dispute_commands import still_open
from tracker.squadron.corrections.fields import Held, Value
from tracker.squadron.corrections.rereading import Rereading, Rereadings, RuledDice
from tracker.squadron.corrections.ruled_harm import harm_between
from tracker.squadron.corrections.ruling_rolls import RollForRuling
from tracker.squadron.game import default_game, game_in_play

_PLAY_AGAIN = Run("to play it again with the right dice, go back to it", Draft("undo"))


class DerivedCorrections(Struct, frozen=True):
    """The corrections that carry a ruling into today's figures.

    `passed_over` tells, in sentences, of the differences that no longer have a place.
    `rereading` is for `Correct` to record, so that no later ruling applies it again.
    """

    amendments: tuple[Amendment, ...]
    passed_over: list[str]
    rereading: Rereading | None = None
    # Whether the harm in its sortie's record changes, whatever is left of that today.
    changes_harm: bool = False

    @property
    def rolled(self) -> list[RuledDice]:
        """The dice that were rolled for it."""
        return self.rereading.rolled if self.rereading else []

    def check_it_changes_anything(self, way_to_let_it_stand: str) -> None:
        retold = self.rereading and self.rereading.retelling
        if not (self.amendments or self.rolled or self.changes_harm or retold):
            raise Refused("That would change no figure of today", way_to_let_it_stand, _PLAY_AGAIN)


def derive_corrections(history: History, change: RollForRuling) -> DerivedCorrections | None:
    """Bring into today what a what-if of the disputed event would have changed at the time.

    Amounts such as HP move by the difference, and anything else is set. The difference is taken
    from the command as earlier rulings have left it. It is None if the `change` calls for rolls
    that have yet to be made, which giving that command does.
    """
    now = history.state()
    seq = still_open(now, change.dispute).event
    command = history.command_at(seq)[0].seq
    earlier = now.get(Rereadings).of(command)
    replayed = replay_with(history, *change.supposition(now, command))
    concerned, before = replayed.concerned, [entry.event for entry in replayed.entries]
    if earlier.dice or earlier.mods:
        so_far = replay_with(history, seq, (), earlier.mods, (), earlier.dice)
        if so_far.events == replayed.events and not replayed.needed:
            raise Refused(f"A ruling has already corrected #{seq} so: let this dispute stand.")
        concerned = list(dict.fromkeys([*concerned, *so_far.concerned]))
        replayed, before = replayed._replace(real=so_far.supposed), so_far.events
    if is_reopened(now, command):
        raise Refused(f"#{seq} was played again after Luck: dispute the roll that then stood.")
    if is_undone(now, command):
        raise Refused(f"#{seq} has been undone, so nothing of it is left to correct.")
    # Real dice are testimony in any case, so a slip in them can be typed again.
    for kept in (each for each in replayed.passed_over if not each.real):
        key = dice_key(now, kept.place.who, kept.place.purpose)
        raise Refused(
            f"The roll #{kept.roll} stands for {key} in any ruling: leave out those dice."
        )
    if replayed.needed:
        return None
    amendments, passed_over = [], []
    for old, new in _differences(replayed, concerned):
        value = _today(now, old, new, replayed.sortie)
        if value is not None:
            amendments.append(Amendment(new.spot.owner, new.key, value, replayed.sortie))
        elif old:
            passed_over.append(
                f"{new.spot.name}'s {new.key} would have been {new.shown} and not {old.shown},"
                " which no longer applies."
            )
    if replayed.sortie == now.get(CampaignInfo).sortie and len(set(replayed.roles)) > 1:
        engage = Run("if that still matters, set them", Draft("engage"))
        way = engage if game_in_play(now) is default_game() else _PLAY_AGAIN
        pairings = replayed.roles[1] or "none"
        passed_over.append(Advice(f"The pairings would have been {pairings}", way))
    amendments += _bombs_already_dropped(replayed, amendments)
    harm = (each for each in as_ruled(replayed).gone if each.event.category in ("damage", "fate"))
    overturned = tuple(each.seq for each in harm)
    retelling = derive_retelling(history, now, replayed)
    done = tuple(harm_between(replayed.real, replayed.supposed, replayed.sortie))
    rereading = Rereading(command, replayed.changed, change.mods, overturned, retelling, done)
    changes_harm = _harm_in(before) != _harm_in(replayed.events)
    return DerivedCorrections(tuple(amendments), passed_over, rereading, changes_harm)


def _harm_in(events: list[Event]) -> list[Event]:
    harm = (event for event in events if event.category in ("hit", "damage", "fate"))
    return [with_cause(event, 0) for event in harm]


def carried_into(state: State, replayed: Replayed, concerned: list[int]) -> Iterator[Amendment]:
    """What a replay's differences would make of the figures of some other state."""
    for old, new in _differences(replayed, concerned):
        if (value := _today(state, old, new, replayed.sortie)) is not None:
            yield Amendment(new.spot.owner, new.key, value, replayed.sortie)


def _bombs_already_dropped(replayed: Replayed, amendments: list[Amendment]) -> list[Amendment]:
    """A bomber that now goes down only after its run has still bombed, so the ruling says so."""
    fallen = (each for each in amendments if (each.figure, each.value) == ("flight", "downed"))
    held = (figures_in(replayed.supposed, each.owner, each.sortie).get("bombs") for each in fallen)
    dropped = (each for each in held if each and each.value != NO_BOMBS)
    return [Amendment(each.spot.owner, each.key, each.value, replayed.sortie) for each in dropped]


def _differences(replayed: Replayed, concerned: list[int]) -> Iterator[tuple[Held | None, Held]]:
    for id in concerned:
        for old, new in changed_figures(replayed.real, replayed.supposed, id, replayed.sortie):
            # A range that only one of the two has belongs to a pairing that the other lacks.
            if new and new.figure.carries != "derived" and (old or new.key != "range"):
                yield old, new


def _today(now: State, old: Held | None, new: Held, sortie: int | None) -> Value | None:
    figures = figures_in(now, new.spot.owner, sortie)
    held = figures.get(new.key)
    if held is None:
        # A fuel counter comes into being with its leak, which an earlier amendment adds.
        lives = new.figure.scope == "flying" and _is_flying(figures)
        return new.value if old is None and lives else None
    allowed = held.figure.allowed(held.spot)
    if old and held.figure.carries == "added" and isinstance(allowed, range):
        moved = int(held.value) + int(new.value) - int(old.value)
        return min(max(moved, allowed[0]), allowed[-1])
    if isinstance(allowed, tuple) and new.value not in allowed:
        return "landed" if "landed" in allowed else None
    return new.value


def _is_flying(figures: dict[str, Held]) -> bool:
    return any(held.figure.scope == "flying" for held in figures.values())
