"""An evening's commands in a squadron's third war, beside the same point of its first."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.campaigns import copy_of, mid_fight, on
from tests.benchmarks.everyday import UNDO, as_the_log_grows
from tests.benchmarks.on_the_ground import as_the_gm
from tests.benchmarks.timing import Figure, in_turn, ms
from tests.shell import transplant
from tracker.demo.war import fly_missions
from tracker.importers.catalogue import load_catalogue
from tracker.importers.theatres import read_theatre
from tracker.service.founding import create_war

THEATRES = ("britain-1940", "solomons-1943", "europe-1944")
BASES = ("Biggin Hill", "Boxted")
MISSIONS_IN = 15


def figures(folder, paths):
    first, third = _played(folder)
    with mid_fight(first) as short, mid_fight(third) as long:
        yield from as_the_log_grows(folder, short, long, where=", third war", repeats=21)
    with ExitStack() as stack:
        works = {}
        for path, base in zip((first, third), BASES, strict=True):
            copy = stack.enter_context(copy_of(path))
            # A backup runs in another process, whose time would fall on any command at random.
            on(copy, "backups --off")
            get = stack.enter_context(as_the_gm(copy))
            works["The board on the ground", path] = partial(get, "")
            for n, (what, line) in enumerate(_a_mission(base)):
                works[what or n, path] = partial(on, copy, line)
        in_turn(works, repeats=1)
        taken = in_turn(works, repeats=21)
    for what in dict.fromkeys(what for what, _ in works if isinstance(what, str)):
        early, late = taken[what, first], taken[what, third]
        yield Figure(f"{what}, third war", ms(late), f"first: {ms(early)}", late / early, 1.2)


def _a_mission(base):
    """The same mission in each war, and then undone, so that it can be flown again."""
    yield from ((f"`{line}`", line) for line in ("war", "readiness"))
    yield "`mission write`", f"mission write Patrol --place '{base}' --enemy 3xfighters --ours 3"
    yield from ((f"`{line}`", line) for line in ("mission fly", "sortie end"))
    yield from [(None, UNDO)] * 3


def _played(folder):
    first, third, growing = (folder / f"war-{name}.db" for name in ("first", "third", "growing"))
    if not third.exists():
        one, two, three = (read_theatre(name, load_catalogue()) for name in THEATRES)
        growing.unlink(missing_ok=True)
        with create_war(growing, "Three wars", one, seed="benchmark") as campaign:
            for most, postings, copy in [
                (MISSIONS_IN, [], first),
                (None, [two], None),
                (MISSIONS_IN, [three], third),
            ]:
                fly_missions(campaign, most, lambda done, days: None, postings)
                if copy:
                    transplant(growing, copy)
        growing.unlink()
    return first, third
