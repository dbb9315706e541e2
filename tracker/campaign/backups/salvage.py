"""Making a new campaign of whatever a damaged one still holds."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from itertools import chain, count
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from tracker.audit.playable import playable_head
from tracker.audit.verify import Progress, verify
from tracker.campaign import outbox
from tracker.campaign.backups.folder import Backups, backups_in, folder_for
from tracker.campaign.campaign import Campaign, fill_from_lines
from tracker.campaign.transaction import SEED
from tracker.core.dice.seal import Seal
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import NO_HASH
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import Give
from tracker.store import copies, private
from tracker.store.carving import Carved, Remains, witnesses_in
from tracker.store.database import Database
from tracker.store.location import database_at
from tracker.store.projections import state_after
from tracker.store.sqlite import SQLiteDatabase
from tracker.store.tables import PrivateNote, WebToken

# All the files are held in memory together, with the lines that are found in them.
LARGEST_FILES = 2_000_000_000
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_FILL = Give("fill", words="name a backup or an exported log with {}")


class Salvaged(Struct, frozen=True, kw_only=True):
    """What the new campaign at `path` holds. Its log ends at `head`.

    `filled` of its events came from the other files. `lost` counts the later events that the
    damaged file shows signs of, and any after those have left no trace. `links` and `notes` count
    the web links and private notes that are kept. `misjudged` is what `verify` will say, if the
    rules deny a command that is kept.
    """

    path: str
    head: Checkpoint
    filled: int
    lost: int
    links: int
    notes: int
    secret_kept: bool
    webhook_kept: bool
    misjudged: str | None = None

    @property
    def events(self) -> int:
        return self.head.seq

    @property
    def sentences(self) -> list[str]:
        filled = f", {self.filled:,} of them from the other files" if self.filled else ""
        kept = [counted(self.links, "link"), counted(self.notes, "private note")]
        kept += ["the Discord webhook"] if self.webhook_kept else []
        return [
            f"Salvaged {counted(self.events, 'event')} into {self.path}{filled}.",
            f"Lost: at least {counted(self.lost, 'event')}, from #{self.events + 1} on."
            if self.lost
            else "The file shows no sign of a later event: check that the log ends where you did.",
            f"Kept {listed(kept)}.",
            "The dice's secret is kept, and the next command reveals it."
            if self.secret_kept
            else "The dice's secret is lost, so any rolls under the last seal stay unproved.",
            *([f"{self.misjudged} That play is kept."] if self.misjudged else []),
        ]


def salvage(
    damaged: str | Path,
    location: str | Path | None = None,
    *,
    fill: Sequence[str | Path] = (),
    progress: Progress | None = None,
) -> Salvaged:
    """Make a new campaign of the longest sound run of whole commands. No other file is changed.

    `fill` names backups and exported logs that may hold what is missing. Without a `location`,
    the new campaign is put beside the damaged one.
    """
    with closing(database_at(damaged)) as source:
        return _salvage(source, location, fill, progress)


def surviving_backups(damaged: str | Path) -> Backups:
    """The automatic backups of a campaign that may be damaged, or even gone."""
    with closing(database_at(damaged)) as source:
        return _backups_of(source)


def salvage_campaign(campaign: Campaign) -> Salvaged:
    """As `salvage`, for a campaign that is open. Its latest automatic backup fills any gap."""
    latest = _backups_of(campaign.stored).kept[:1]
    return _salvage(campaign.stored, None, [each.path for each in latest], None)


def _backups_of(source: Database) -> Backups:
    try:
        (file,) = _remains_of([source])
    except Refused:
        file = Remains(b"")
    folder = folder_for(source, file.settings.get(private.BACKUP_FOLDER))
    first = next((said for seq, said in file.witnesses() if seq == 1), b"").decode("latin-1")
    mark = file.settings.get(private.BACKUP_MARK, first)
    # What the file says of its mark may itself be damaged.
    own = backups_in(folder, mark) if mark.isalnum() else None
    return own if own and own.kept else backups_in(folder, None)


def _salvage(
    source: Database,
    location: str | Path | None,
    fill: Sequence[str | Path],
    progress: Progress | None,
) -> Salvaged:
    labels = chain(["salvaged"], (f"salvaged.{number}" for number in count(2)))
    target = database_at(
        location or next(path for path in map(source.backup_path, labels) if not path.exists())
    )
    with ExitStack() as stack:
        files = _remains_of([source, *(stack.enter_context(closing(database_at(f))) for f in fill)])
    witnesses = witnesses_in(files)
    found = [list(file.lines(witnesses)) for file in files]
    run, own = _longest_run(found), {line.hash for line in found[0]}
    bodies = [line.body for line in run]
    verdict = verify(lambda: bodies, progress=progress)
    head = playable_head(lambda: bodies, verdict, end_is_proved=len(run) in witnesses)
    del run[head.seq :]
    if not run:
        raise Refused(f"{source.name} holds no campaign's beginning, so nothing was made", _FILL)
    leads_on = any(line.prev == head.hash for line in found[0])
    if own and own.isdisjoint(line.hash for line in run) and not leads_on:
        raise Refused(f"The other files do not lead up to any event in {source.name}", _FILL)
    # Another campaign's backup must not lend its notes.
    others = zip(files[1:], found[1:], strict=True)
    related = [files[0], *(file for file, lines in others if run[0] in lines)]
    with target.being_created() as database:
        fill_from_lines(database, (line.body for line in run), progress)
        secret = _keep_secret(database, related)
        links, notes = _keep_private(database, head, related)
        webhook = _keep_settings(database, related)
        copies.make_live(database, target)
    return Salvaged(
        path=target.name,
        head=head,
        filled=sum(line.hash not in own for line in run),
        lost=max(_last_seen(files[0], found[0]) - head.seq, 0),
        links=links,
        notes=notes,
        secret_kept=secret,
        webhook_kept=webhook,
        misjudged=verdict.words if head != verdict.head else None,
    )


def _longest_run(found: list[list[Carved]]) -> list[Carved]:
    """The chain from the first event. At a fork it goes the way that the first file went."""
    own = {line.hash for line in found[0]}
    lines = {line.hash: line for each in found for line in each}
    # By a line's hash: how far the best way on from it leads in the first file and at all.
    onward: dict[str, tuple[tuple[int, int], Carved]] = {}
    for line in sorted(lines.values(), key=attrgetter("seq"), reverse=True):
        in_own, in_any = onward[line.hash][0] if line.hash in onward else (0, line.seq)
        reach = (in_own or (line.seq if line.hash in own else 0), in_any)
        if line.prev not in onward or reach > onward[line.prev][0]:
            onward[line.prev] = reach, line
    run, last = [], NO_HASH
    while last in onward:
        run.append(line := onward.pop(last)[1])
        last = line.hash
    return run


def _last_seen(file: Remains, lines: list[Carved]) -> int:
    """A damaged line's number may be wrong, so it counts only straight after a proved one."""
    last, seen = max((line.seq for line in lines), default=0), dict(file.witnesses())
    while last + 1 in seen:
        last += 1
    return last


def _remains_of(databases: list[Database]) -> list[Remains]:
    with tempfile.TemporaryDirectory(prefix="tracker-") as folder:
        files = [_file_of(each, Path(folder) / f"{n}.db") for n, each in enumerate(databases)]
        if sum(file.path.stat().st_size for file in files) > LARGEST_FILES:
            raise Refused(
                f"A salvage reads at most {LARGEST_FILES:,} bytes of files together",
                "name fewer of them",
                "restore a backup",
            )
        return [Remains(file.raw_bytes()) for file in files]


def _file_of(database: Database, spare: Path) -> SQLiteDatabase:
    """A campaign on a server is copied to `spare`."""
    database.check_exists()
    if not isinstance(database, SQLiteDatabase):
        spare.touch()
        database.copy_to(spare)
        return SQLiteDatabase(spare)
    if not database.path.is_file():
        raise Refused(f"{database.name} is not a file: name a campaign, a backup or a log.")
    return database


def _keep_secret(database: Database, files: list[Remains]) -> bool:
    commitment = state_after(database).get(Seal).commitment
    secret = next(filter(None, (file.secret(commitment) for file in files)), None)
    if secret:
        private.keep_secret(database, secret)
    private.set_setting(database, private.RESTORED, copies.SALVAGED)
    return secret is not None


def _keep_settings(database: Database, files: list[Remains]) -> bool:
    """Returns whether there is a webhook. A backup's is left, since it may have been removed."""
    seeds = (file.settings[SEED] for file in files if SEED in file.settings)
    private.set_setting(database, SEED, next(seeds, None))
    for key in private.OF_THE_PRESENT:
        private.set_setting(database, key, files[0].settings.get(key))
    return outbox.hand_over(files[0].settings.get(private.WEBHOOK), database)


def _keep_private(database: Database, head: Checkpoint, files: list[Remains]) -> tuple[int, int]:
    """Rows are known by their shapes. A backup's links are left, since they may be revoked."""
    links: dict[str, WebToken] = {}
    notes: dict[tuple[str, str], PrivateNote] = {}
    for file in files:
        for row in file.rows(range(4, 5)):
            match row:
                case [str(token), str(holder), "gm" | "player" as role, str(issued)]:
                    if file is files[0] and _TIME.fullmatch(issued):
                        links[token] = WebToken(
                            token=token, holder=holder, role=str(role), issued=issued
                        )
                case [None, int(about), str(at), str(text)] if _TIME.fullmatch(at):
                    # The id of something that is lost will be given to something else.
                    about = about if 0 <= about <= head.seq else 0
                    notes.setdefault((at, text), PrivateNote(about=about, at=at, text=text))
    for link in links.values():
        private.keep(database, link)
    for note in sorted(notes.values(), key=attrgetter("at")):
        private.keep(database, note)
    return len(links), len(notes)
