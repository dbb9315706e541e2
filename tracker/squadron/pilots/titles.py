"""Ranks and awards as people write them, such as "P/O", "Flt Lt" and "D.F.C."."""

import re
from collections.abc import Iterable
from functools import cache

from tracker.core.names import squeezed

# Each title, then the other ways in which it is written. Some are shared, as "Lt" is.
_RANKS = (
    "Sergeant, Sgt, Sergt, Sergeant Pilot, Sgt Pilot",
    "Flight Sergeant, F/Sgt, Flt Sgt, F/S",
    "Warrant Officer, W/O",
    "Pilot Officer, P/O, Plt Off, Plt Offr, P/Off",
    "Flying Officer, F/O, Fg Off, Flg Off, Fg Offr, F/Off",
    "Flight Lieutenant, F/Lt, Flt Lt, F/L, Flight Lt, Flt Lieut",
    "Squadron Leader, S/Ldr, Sqn Ldr, S/L, Sqdn Ldr, Squadron Ldr",
    "Wing Commander, W/Cdr, Wg Cdr, W/C, Wg Cmdr, Wing Cdr",
    "Group Captain, G/Capt, Gp Capt, G/C, Grp Capt",
    "Unteroffizier, Uffz",
    "Feldwebel, Fw, Fwbl",
    "Oberfeldwebel, Ofw, Obfw",
    "Leutnant, Lt, Ltn",
    "Oberleutnant, Oblt, Olt, Obltn",
    "Hauptmann, Hptm, Hpt, Hptmn",
    "Major, Maj",
    "Oberstleutnant, Obstlt, Oberstlt",
    "Flight Officer, F/O, Flt Off",
    "Second Lieutenant, 2/Lt, 2nd Lt, 2nd Lieutenant, 2d Lt, Second Lt",
    "First Lieutenant, 1/Lt, 1st Lt, 1st Lieutenant, First Lt, Lieutenant, Lt",
    "Lieutenant, Lt, Lieut, 1/Lt, 1st Lt, 1st Lieutenant, First Lieutenant",
    "Captain, Capt, Cpt",
    "Lieutenant Colonel, Lt Col, LTC",
    "Colonel, Col",
    "Ensign, Ens",
    "Sub-Lieutenant, Sub Lt, S/Lt",
    "Lieutenant Junior Grade, Lt jg, Lieutenant jg",
    "Lieutenant Commander, Lt Cdr, LCDR, Lt Cmdr",
    "Commander, Cdr, Cmdr",
)
_AWARDS = (
    "Mention in Despatches, MiD, Mentioned in Despatches, Mention in Dispatches,"
    " Mentioned in Dispatches",
    "DFC, Distinguished Flying Cross",
    "Distinguished Flying Cross, DFC",
    "Flying Cross, DFC, Distinguished Flying Cross",
    "Bar to the DFC, Bar to DFC, DFC Bar",
    "DSO, Distinguished Service Order",
    "Air Medal, AM",
    "Iron Cross 2nd Class, EK2, EK II, Iron Cross Second Class",
    "Iron Cross 1st Class, EK1, EK I, Iron Cross First Class",
    "Knight's Cross, RK, Ritterkreuz",
)
# G. C. Unwin is no Group Captain.
_INITIALS = re.compile(r"(?:\w\b[. ]*)+")


@cache
def _spellings(*rows: str) -> dict[str, frozenset[str]]:
    split = ([squeezed(each) for each in row.split(",")] for row in rows)
    return {row[0]: frozenset(row) for row in split}


@cache
def _any_rank() -> frozenset[str]:
    return frozenset().union(*_spellings(*_RANKS).values())


def title_meant(text: str, titles: Iterable[str]) -> str | None:
    """Which of these ranks or awards `text` is, in full or in short."""
    typed, written = squeezed(text), _spellings(*_RANKS, *_AWARDS)
    by_letters = {squeezed(title): title for title in titles}
    short = (title for key, title in by_letters.items() if typed in written.get(key, ()))
    return by_letters.get(typed) or next(short, None)


def split_rank(name: str) -> tuple[str, str]:
    """The rank in "Flt Lt A. Bell" or "Bell, Flt Lt A.", if there is one, and the rest."""
    words = name.split()
    after_comma = [n for n, word in enumerate(words, 1) if word.endswith(",")]
    for start in (0, *after_comma):
        for end in range(min(start + 3, len(words)), start, -1):
            rank, rest = " ".join(words[start:end]), " ".join(words[:start] + words[end:])
            is_rank = squeezed(rank) in _any_rank() and not _INITIALS.fullmatch(rank)
            if is_rank and rest and not rank.endswith(",") and squeezed(words[end - 1]):
                return rank, rest.rstrip(",")
    return "", name
