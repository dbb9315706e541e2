"""Which column is which, from headings in any case, order or wording."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracker.core.names import plain, squeezed
from tracker.core.phrasing import spaced

SIDE = ("faction", "team", "air force", "force", "allegiance", "camp", "army")

# Words that a heading can lose and still mean the same, as in "Total Sorties" or "Piloting Level".
_PADDING = frozenset(
    {"of", "the", "level", "lvl", "score", "rating", "value", "total", "no", "number", "nr"}
)
# A remark in brackets that says what the column holds, as in "Victories (probable)".
_TELLING_REMARKS = (
    r"(?:victor\w+|kills?|claims?) ?[(\[] ?(prob\w*|unconf\w*|damaged|ground|shared?)\W+",
    r"(?:(?:flight |flying |total )?time(?: flown| in the air)?|duration) ?[(\[] ?(min\w*)\W+",
    r"(?:height|altitude) ?[(\[] ?(m|met(?:re|er)s)\W+",
)
_READINGS = 3


@dataclass(frozen=True)
class Columns:
    """The fields of a table, each with its other headings, the surest first.

    A heading that is listed twice goes to the earlier field that still needs one. A row of
    headings has at least one of the `naming` fields. One that fits the pattern `never` is no field.
    """

    noun: str
    synonyms: Mapping[str, Sequence[str]]
    naming: tuple[str, ...] = ("name",)
    never: str = "(?!)"

    def match(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """Each field's column: several if they have the same heading. Empty without a name."""
        places: dict[tuple[int, str], list[int]] = {}
        for index, heading in enumerate(headings):
            for reading in enumerate(self._readings(heading[:100])):
                places.setdefault(reading, []).append(index)
        found: dict[str, list[int]] = {}
        for looseness in range(_READINGS):
            for field, spellings in self._spellings.items():
                taken = {index for indexes in found.values() for index in indexes}
                fits = (places.get((looseness, each)) for each in spellings if field not in found)
                if best := next((fit for fit in fits if fit and taken.isdisjoint(fit)), None):
                    found[field] = best
        if not found.keys() & set(self.naming):
            return {}
        return {field: found[field] for field in self.synonyms if field in found}

    def near_misses(self, ignored: Sequence[str], found: Collection[str]) -> Iterator[str]:
        """A remark on each ignored heading that looks like a missing field, misspelt."""
        missing = {squeezed(field): field for field in self.synonyms if field not in found}
        for heading in ignored:
            for close in difflib.get_close_matches(squeezed(heading), missing, n=1, cutoff=0.85):
                meant = spaced(missing[close])
                yield f"The column {heading[:40]!r} was not read: if it means {meant}, head it so."

    def _readings(self, heading: str) -> tuple[str, str, str]:
        """As it stands; without a remark in brackets; and without padding or the table's noun."""
        if re.search(self.never, plain(heading)):
            return "", "", ""
        for remark in filter(None, (re.fullmatch(r, plain(heading)) for r in _TELLING_REMARKS)):
            return squeezed(heading), remark[1], remark[1]
        bare = re.split(r"[(\[]", plain(heading))[0]
        if whose := re.fullmatch(r"(.+) of (?:the )?(\w+)\W*", bare):
            bare = bare if whose[1].strip(".") in _PADDING else f"{whose[2]} {whose[1]}"
        words = re.findall(r"\w+", re.sub(r"'s\b", "", bare))
        words = [word for word in words if word not in _PADDING]
        if words[1:] and words[0].removesuffix("s") == self.noun:
            del words[0]
        return squeezed(heading), squeezed(re.split(r"[(\[]", heading)[0]), "".join(words)

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """An export gives a full value beside the current one, and a roster wants the full."""
        return {
            field: [
                squeezed(each)
                for each in (f"full {field}", f"max {field}", f"{field} max", field, *others)
            ]
            for field, others in self.synonyms.items()
        }
