"""`python -m tests.store.faults`: the faults at full length. The tests run them shorter.

Each takes `Writers`, puts them through the fault, and returns what it counted on the way.
"""

import os
import random
import resource
import shutil
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from tests.store.campaigns import begun
from tests.store.relay import COMMIT, Relay
from tests.store.server import NoServer, own_server
from tests.store.writers import PROCESSES, Writers
from tracker.store.database import LOCKED

ENDLESS = 10**9
KILLS, RACERS = 2_000, 32
# Later play would mend a wrong row of a read table, so a long run does not check only at its end.
_KILLS_BETWEEN_CHECKS = 100


def kills(writers, dice, times):
    """Each writer has to recover from the kill before it."""
    journals = 0
    for done in range(times):
        if done and done % _KILLS_BETWEEN_CHECKS == 0:
            writers.check()
        process = writers.start(ENDLESS)
        writers.await_answers(len(writers.answers()) + 1)
        time.sleep(dice.uniform(0, 0.04))
        assert process.is_alive(), writers.refusals()
        process.kill()
        process.join()
        journals += Path(f"{writers.place}-journal").exists()
    return {"kills": times, "left a journal": journals}


def race(writers, commands, racers=8):
    """SQLite's lock has no queue, so among writers who never pause, one may wait in vain."""
    start = PROCESSES.Barrier(racers)
    writers.finish(*[writers.start(commands, first=start.wait) for _ in range(racers)])
    assert set(writers.refusals()) <= {LOCKED.format(writers.place)}
    assert len(writers.answers()) == racers * commands
    return {"writers": racers}


def file_size_limit(writers, dice, times):
    """The kernel refuses a write as on a full disk, and anyone can arrange that."""
    for _ in range(times):
        size = Path(writers.place).stat().st_size + dice.randrange(60_000)
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
        writers.finish(writers.start(ENDLESS, first=limit))
    assert ["room" in said for said in writers.refusals()] == [True] * times
    writers.finish(writers.start(1))
    return {"times": times}


def full_disk(writers, dice, times, disk):
    for _ in range(times):
        ballast = disk / "ballast"
        room = dice.randrange(100_000)
        ballast.write_bytes(bytes(shutil.disk_usage(disk).free - room))
        try:
            writers.finish(writers.start(ENDLESS))
        finally:
            ballast.unlink()
    assert ["is full" in said for said in writers.refusals()] == [True] * times, writers.refusals()
    writers.finish(writers.start(1))
    return {"times": times}


def cut_lines(writers, dice, times, server):
    """In turn: among a command's reads and writes, and just before and after its commit."""
    for turn in range(times):
        word, delivered = [(b"", False), (COMMIT, False), (COMMIT, True)][turn % 3]
        nth = dice.randint(1, 4) if word else dice.randint(60, 200)
        with Relay(server, word, nth, delivered=delivered) as relay:
            writers.finish(writers.start(12, through=relay.url(writers.place)))
            assert relay.left <= 0, "the line was never cut"
    assert all("was lost, so nothing was written" in said for said in writers.refusals())
    return {"cuts": times}


def server_crashes(writers, times, server):
    for _ in range(times):
        playing = [writers.start(ENDLESS) for _ in range(2)]
        writers.await_answers(len(writers.answers()) + 5)
        server.crash()
        try:
            writers.finish(*playing)
        finally:
            server.start()
    writers.finish(writers.start(1))
    return {"crashes": times}


@contextmanager
def writers_at(place, folder, seed=0):
    begun(place).close()
    with Writers(str(place), Path(tempfile.mkdtemp(dir=folder)) / "ledger", seed) as writers:
        yield writers


@click.command()
@click.option("--seed", default=1940, help="For the moments of the faults, and the writers' play.")
@click.option(
    "--small-disk",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="An empty file system of 32 to 256 MB, to be filled.",
)
def main(seed, small_disk):
    """Put campaigns through every fault, and check each afterwards."""
    if small_disk and shutil.disk_usage(small_disk).total > 2**28:
        raise click.BadParameter("it is larger than 256 MB.", param_hint="--small-disk")
    dice = random.Random(seed)

    def run(title, place, fault, *arguments):
        with writers_at(place, folder, seed) as writers:
            counts = fault(writers, *arguments) | writers.check()
        told = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)
        click.echo(f"{title}: {told}; verify passes, and the read tables are right")

    with tempfile.TemporaryDirectory() as folder:
        run("SQLite, kills", f"{folder}/kills.db", kills, dice, KILLS)
        run("SQLite, race", f"{folder}/race.db", race, 100, RACERS)
        run("SQLite, file size limit", f"{folder}/limit.db", file_size_limit, dice, 20)
        if small_disk:
            with tempfile.TemporaryDirectory(dir=small_disk) as small:
                run("SQLite, full disk", f"{small}/full.db", full_disk, dice, 20, small_disk)
        try:
            with _small_folder(small_disk) as small, own_server() as server:
                run("PostgreSQL, kills", server.new_url(), kills, dice, KILLS)
                run("PostgreSQL, race", server.new_url(), race, 100, RACERS)
                run("PostgreSQL, cut lines", server.new_url(), cut_lines, dice, 60, server)
                run("PostgreSQL, server crashes", server.new_url(), server_crashes, 10, server)
                if small:
                    server.run(f"CREATE TABLESPACE small LOCATION '{small}'")
                    url = server.new_url("TABLESPACE small")
                    run("PostgreSQL, full disk", url, full_disk, dice, 20, small_disk)
        except NoServer as reason:
            raise click.ClickException(str(reason)) from None


@contextmanager
def _small_folder(disk):
    if disk is None:
        yield None
        return
    with tempfile.TemporaryDirectory(dir=disk) as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        yield folder


if __name__ == "__main__":
    main()
