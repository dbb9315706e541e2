"""What stays out of the log: settings, dice secrets, web tokens and the GM's notes.

Backups keep these, and exports omit them.
"""

from contextlib import suppress

from sqlalchemy import bindparam, delete, update
from sqlmodel import col, select

from tracker.core.dice.seal import commitment_to
from tracker.store.database import Database
from tracker.store.tables import DiceSecret, PrivateNote, Setting, WebToken

# The settings that more than one module reads.
WEB_ADDRESS = "web-address"
WEBHOOK = "discord"
DISCORD_IDS = "discord-ids"
CHOSEN_ADDRESS = "chosen-address"
ACTIONS = "actions"
PLEDGES = "pledges"
# Unset, it means the usual folder. Empty, it means that there are no backups.
BACKUP_FOLDER = "backup-folder"
# The end of the names of this campaign's backups, where that is not its first event's hash.
BACKUP_MARK = "backup-mark"
# Set where another file may have revealed the dice's secret. Its value says how that came about.
RESTORED = "restored"
# Those that are about the table as it is now, and so outlast a restore or a salvage.
OF_THE_PRESENT = (BACKUP_FOLDER, BACKUP_MARK, WEB_ADDRESS, CHOSEN_ADDRESS, DISCORD_IDS)
_UNHEARD = "unheard"

_SETTING = select(Setting.value).where(Setting.key == bindparam("key"))
_SECRET = select(DiceSecret.secret).where(DiceSecret.commitment == bindparam("commitment"))


def setting(database: Database, key: str) -> str | None:
    found = database.fetch(_SETTING, key=key)
    return found[0][0] if found else None


def set_setting(database: Database, key: str, value: str | None) -> None:
    if value is None:
        database.execute(delete(Setting).where(col(Setting.key) == key))
    else:
        keep(database, Setting(key=key, value=value))


def keep(database: Database, row: Setting | DiceSecret | WebToken | PrivateNote) -> None:
    """Store a copy of a row, in place of any that has its key."""
    with database.session(write=True) as session:
        session.merge(row)


def leave_word(database: Database, sentence: str) -> None:
    """Keep a notice until the GM's next command."""
    set_setting(database, _UNHEARD, "\n".join([*take_word(database), sentence]))


def take_word(database: Database) -> list[str]:
    if unheard := setting(database, _UNHEARD):
        set_setting(database, _UNHEARD, None)
    return unheard.split("\n") if unheard else []


def secret(database: Database, commitment: str) -> bytes | None:
    """The secret behind a commitment, unless what is stored does not match it."""
    with suppress(ValueError, TypeError):
        for (stored,) in database.fetch_stored(_SECRET, commitment=commitment):
            if commitment_to(found := bytes.fromhex(stored)) == commitment:
                return found
    return None


def lost_its_secret(database: Database, commitment: str) -> bool:
    """Whether the secret is missing through damage. A campaign made from a log has none at all."""
    if not commitment or secret(database, commitment):
        return False
    return bool(database.fetch_stored(select(DiceSecret.commitment)))


def keep_secret(database: Database, secret: bytes) -> None:
    keep(database, DiceSecret(commitment=commitment_to(secret), secret=secret.hex()))


def tokens(database: Database) -> list[WebToken]:
    with database.session() as session:
        return list(session.exec(select(WebToken).order_by(col(WebToken.issued))))


def drop_token(database: Database, token: str) -> None:
    database.execute(delete(WebToken).where(col(WebToken.token) == token))


def notes(database: Database) -> list[PrivateNote]:
    with database.session() as session:
        return list(session.exec(select(PrivateNote).order_by(col(PrivateNote.id))))


def loosen_notes(database: Database, last: int) -> None:
    """Ids after event `last` will be given to something else, so their notes are the campaign's."""
    database.execute(update(PrivateNote).where(col(PrivateNote.about) > last).values(about=0))


def drop_note(database: Database, id: int) -> None:
    database.execute(delete(PrivateNote).where(col(PrivateNote.id) == id))
