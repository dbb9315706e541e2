"""Filling in what a shot leaves unsaid, and refusing what the text forbids."""

import difflib
import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec.structs import replace

from tracker.core.errors import Refused
from tracker.core.phrasing import figure, listed
from tracker.core.remedy import Action, Advice, Give, Omit
from tracker.gamelib.shooting import weapon
from tracker.gamelib.shooting.entry import ModifierEntry
from tracker.gamelib.shooting.modifiers import ENTRIES
from tracker.gamelib.shooting.shot import Manoeuvre, Mode, Shot
from tracker.gamelib.shooting.table.aiming import BRACING
from tracker.gamelib.shooting.table.attacker import VEHICLE
from tracker.gamelib.shooting.table.target import CALLED, COVER

_SCOPES = ("scope", "fixed-scope")
_WATCHING = ("hexes-watched", "line-watched", "checking-target")
_NO_LOCK = Give("lock", False, "choose {}")
_ANOTHER_MANOEUVRE = Give("manoeuvre", words="choose another {}")
_STRENGTHS = Give("st", besides=(Give("min_st"),))


def in_group(group: str) -> tuple[str, ...]:
    return tuple(name for name, entry in ENTRIES.items() if entry.group == group)


# No entry on the left goes with any on the right.
_CLASHES = (
    (("laser-sight",), in_group("reflex sight"), "a shooter uses a laser or a reflex sight"),
    (("gangsta", "one-handed-rested"), in_group(BRACING), "that grip cannot be braced"),
    (("folded-stock",), ("sling-braced",), "a sling does not brace a weapon with no stock"),
    (("not-piercing",), ("at-vitals", "at-eye"), "only piercing or impaling attacks aim there"),
    (("pop-up",), ("retained-aim",), "a pop-up attack allows no Aim"),
)


def parse_terms(texts: Iterable[str]) -> dict[str, int | None]:
    """Entries typed as `NAME` or `NAME=N`. A scope can be given by its power, as `scope=8x`."""
    terms: dict[str, int | None] = {}
    for text in (part for each in texts for part in each.split(",")):
        name, equals, number = (part.strip() for part in text.lower().partition("="))
        name = entry_called(re.sub(r"[\s_]+", "-", name)).name
        match = re.fullmatch(r"([+-]?[0-9]{1,9})([x×])?", number.replace("−", "-"))
        if equals and (not match or (match[2] and name not in _SCOPES)):
            raise Refused(f"{number[:60]!r} is not a whole number: write it like {name}=2.")
        if name in terms:
            raise Refused(f"{name} is given twice: give it once.")
        amount = int(match[1]) if match else None
        if amount and match and match[2]:
            amount = amount.bit_length() - 1
        elif amount and ENTRIES[name].shown == "−N":
            amount = abs(amount)
        terms[name] = amount
    return terms


def entry_called(name: str) -> ModifierEntry:
    if name not in ENTRIES:
        close = [key for key in ENTRIES if name and name in key][:6]
        close = close or difflib.get_close_matches(name, ENTRIES)
        unknown = f"There is no modifier {name[:60]!r}"
        if close:
            raise Refused(f"{unknown}: did you mean {listed(close, 'or')}?")
        raise Refused(unknown, Action("see them all", "modifiers"))
    if follows := ENTRIES[name].follows:
        raise Refused(f"{name} is worked out for you", replace(follows[0], besides=follows[1:]))
    return ENTRIES[name]


def settled(shot: Shot) -> Shot:
    """The shot with its mode, manoeuvre, Aim and amounts all explicit, or a refusal."""
    shot = replace(shot, terms={name: _amount(name, given) for name, given in shot.terms.items()})
    mode = shot.mode or _mode(shot)
    # The manoeuvre after a lock is that of the shot which is made if the lock fails.
    usual: Manoeuvre = "attack" if mode == "unsighted" or shot.locks else "all-out"
    shot = replace(
        shot,
        mode=mode,
        manoeuvre=shot.manoeuvre or usual,
        aim=shot.aim or int(mode == "aimed"),
        cover=shot.cover or () if shot.partial_cover else shot.cover,
    )
    for check in (_of_the_terms, _of_the_mode, _of_the_lock, _of_the_weapon):
        if objection := next(check(shot), None):
            raise Refused(objection)
    return shot


def _amount(name: str, given: int | None) -> int | None:
    amount = entry_called(name).amount
    if amount is None:
        if given is not None:
            raise Refused(f"{name} takes no number: give it alone.")
        return None
    number = amount.usual if given is None else given
    if number is None or not amount.least <= number <= amount.most:
        span = f"{figure(amount.least)} to {figure(amount.most)}"
        raise Refused(f"{name} takes a number from {span}: write it like {name}={amount.least}.")
    return number


def _mode(shot: Shot) -> Mode:
    if shot.aim or shot.locks:
        return "aimed"
    return "sighted" if shot.manoeuvre == "all-out" or shot.has("retained-aim") else "unsighted"


def _of_the_terms(shot: Shot) -> Iterator[str]:
    for one, other in combinations(shot.terms, 2):
        if (group := ENTRIES[one].group) and group == ENTRIES[other].group:
            yield f"{one} and {other} cannot go together, as only one {group} counts: choose one."
        for left, right, why in _CLASHES:
            if (one in left and other in right) or (one in right and other in left):
                yield f"{one} and {other} cannot go together, as {why}: choose one."
    if shot.has("illuminated-reticle") and not shot.has(*_SCOPES):
        yield "An illuminated reticle is part of a scope: add scope=N or fixed-scope=N."
    if shot.cover is not None and shot.has(*in_group(CALLED), *in_group(COVER), "partly-exposed"):
        yield "A hit's place is rolled in place of a called shot or a cover penalty: choose one."
    if set(shot.cover or ()) & set(shot.partial_cover):
        yield "A place is behind full cover or partial cover: give it once."


def _of_the_mode(shot: Shot) -> Iterator[str]:
    if shot.has("gangsta") and (shot.mode != "unsighted" or shot.locks):
        yield "The gangsta grip is always unsighted: leave out the sights, the Aim and any lock."
    if shot.has("pop-up") and (shot.aim or shot.locks):
        yield Advice("A pop-up attack allows no Aim and no lock", Omit("aim"), _NO_LOCK)
    if shot.mode != "aimed" and shot.locks:
        yield Advice(
            "A lock is an Aim manoeuvre",
            Give("lock", False, f"choose {{}} to fire these rounds {shot.mode}"),
        )
    if shot.mode != "aimed" and shot.aim:
        yield Advice(f"No Aim comes before {shot.mode} shooting", Omit("aim"), Omit("mode"))
    if shot.mode == "unsighted" and shot.manoeuvre == "all-out":
        yield Advice(
            "Unsighted shooting is never an All-Out Attack", Give("mode", "sighted", "choose {}")
        )
    if shot.mode != "unsighted" and shot.manoeuvre == "move" and not shot.locks:
        yield Advice(f"Move and Attack is unsighted, not {shot.mode}", _ANOTHER_MANOEUVRE)
    if shot.has("retained-aim") and shot.mode != "sighted":
        yield f"Aim is retained on a sighted shot, and this one is {shot.mode}: leave it out."
    if shot.has("rapid-attack") and shot.manoeuvre == "move":
        yield Advice("A Ranged Rapid Attack is an Attack or an All-Out Attack", _ANOTHER_MANOEUVRE)


def _of_the_lock(shot: Shot) -> Iterator[str]:
    if shot.has("designator") and shot.ammo != "laser-homing":
        yield Advice(
            "Only laser-homing rounds follow a designator",
            Give("ammo", "laser-homing", "choose {}"),
        )
    if shot.has("beam-weapon") and shot.ammo != "dumb":
        yield Advice("A beam weapon fires no smart ammunition", Give("ammo", "dumb", "choose {}"))
    if not shot.locks:
        return
    if shot.has("close-combat"):
        yield Advice(
            "There is no Aim and Lock in close combat",
            Give("lock", False, "choose {} to fire without one"),
        )
    if shot.has("line-watched") or shot.amount("hexes-watched") > 1:
        yield Advice("A lock can watch only one hex", "watch one", _NO_LOCK)
    if shot.has(*_WATCHING) and shot.has(*in_group(CALLED)):
        yield "A lock in opportunity fire is on a hex, not on a body part: drop the called shot."


def _of_the_weapon(shot: Shot) -> Iterator[str]:
    if (shot.st is None) != (shot.min_st is None):
        yield Advice(
            "The shooter's ST is set against the weapon's",
            replace(_STRENGTHS, words="give both {}"),
        )
    if shot.has("one-handed", "one-handed-bullpup") and shot.st is None:
        yield Advice("Firing a long arm in one hand depends on strength", _STRENGTHS)
    if shot.has("close-combat") and shot.bulk is None:
        yield Advice("The penalty in close combat is the weapon's Bulk", Give("bulk"))
    aiming = shot.aim or shot.has("retained-aim")
    unsteady = shot.has(*in_group(VEHICLE)) and not shot.has("stabilized-mount")
    if aiming and unsteady and shot.stability is None:
        yield Advice("A vehicle's Stability Rating limits the aim", Give("stability"))
    pace = max((times for name, times in weapon.FAST_FIRING.items() if shot.has(name)), default=1)
    if shot.rof is None:
        if pace > 1:
            yield Advice("Fast firing multiplies the weapon's rate of fire", Give("rof"))
        return
    if shot.has("rapid-attack") and shot.rof < 2:
        yield "A Ranged Rapid Attack takes a weapon of RoF 2 or more: leave it out."
    fired = shot.shots * (2 if shot.has("rapid-attack") else 1)
    if fired > shot.rof * pace:
        yield f"The weapon can fire {shot.rof * pace:,} in a second, not {fired:,}: fire fewer."
