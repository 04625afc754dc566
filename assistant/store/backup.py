"""Backing up a data folder while its tables play, and restoring from the copy."""

import json
import os
import shutil
import sqlite3
import stat
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from filelock import FileLock, Timeout

from assistant.atomic import sync_folder
from assistant.errors import BadInput, quoted
from assistant.store.accounts.database import FILE_NAME as ACCOUNTS_FILE
from assistant.store.journal.journal import Journal, NotSaved
from assistant.store.journal.verify import JOURNAL_FILE, Head, verify_journal
from assistant.textfiles import read_text

FORMAT_VERSION = 1
MANIFEST = "backup.json"
PIT_FILE = "pit.sqlite"
_NOT_COPIED = shutil.ignore_patterns(f"{JOURNAL_FILE}*", "recordings", "*.part")


def back_up(data: Path, target: Path) -> dict[str, Head]:
    """Makes the folder `target`, whole or not at all, and gives each table's head in it."""
    if not (data / ACCOUNTS_FILE).exists() and not (data / "tables").is_dir():
        raise BadInput(f"{data}: there is nothing here to back up")
    if target.exists():
        raise BadInput(f"{target}: it exists already; name a new folder")
    if target.resolve().is_relative_to(data.resolve()):
        raise BadInput(f"{target}: a backup belongs outside the data folder")
    with _staging(target.parent) as copy:
        # The pit goes first, so that it never knows of entries that the copied journals lack.
        for name in (PIT_FILE, ACCOUNTS_FILE):
            if (data / name).exists():
                _snapshot(data / name, copy / name)
        _drop_tokens(copy / ACCOUNTS_FILE)
        heads = {}
        for journal in sorted(data.glob(f"tables/*/{JOURNAL_FILE}")):
            table = journal.parent.name
            _copy_table(journal.parent, copy / "tables" / table)
            verdict = verify_journal(copy / "tables" / table / JOURNAL_FILE)
            if verdict.fault:
                raise BadInput(f"{journal}: {verdict.fault}; a copy of it could not be restored")
            heads[table] = verdict.head
        manifest = {"version": FORMAT_VERSION, "heads": {table: str(head) for table, head in heads.items()}}
        (copy / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
        _flush(copy)
        copy.rename(target)
        sync_folder(target.parent)
    return heads


def restore(backup: Path, data: Path, only: Collection[str] = ()) -> tuple[dict[str, Head], Path | None]:
    """Gives the head each table goes on from, and the folder to which what it replaced was moved."""
    heads = _checked_heads(backup, only)
    aside = None
    with ExitStack() as locks, _staging(data) as staged:
        for table in heads:
            if (data / "tables" / table).is_dir():
                locks.enter_context(_stopped(data / "tables" / table))
            _copy_table(backup / "tables" / table, staged / table)
            with Journal(staged / table / JOURNAL_FILE) as journal:
                journal.continue_as_new(f"restored from a backup that ended at entry {heads[table].seq}")
        # The live ones are newer: old accounts would let in people who were removed since.
        missing = [
            name for name in (ACCOUNTS_FILE, PIT_FILE) if (backup / name).exists() > (data / name).exists()
        ]
        for name in missing:
            _snapshot(backup / name, staged / name)
        _flush(staged)
        (data / "tables").mkdir(exist_ok=True)
        for table in heads:
            if (live := data / "tables" / table).exists():
                aside = aside or Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y%m%d-%H%M}-", dir=data))
                (aside / "tables").mkdir(exist_ok=True)
                live.rename(aside / "tables" / table)
            (staged / table).rename(live)
        for name in missing:
            for stale in data.glob(f"{name}-*"):  # SQLite would replay another file's log into this one.
                stale.unlink()
            (staged / name).rename(data / name)
    return heads, aside


def practice_folders(data: Path) -> list[Path]:
    """Those of the practice tables, which no backup takes."""
    return sorted(journal.parent for journal in data.glob(f"practice/*/{JOURNAL_FILE}"))


def is_running(folder: Path) -> bool:
    """Whether a service has this table's journal open for writing."""
    if not (folder / JOURNAL_FILE).exists():
        return False
    try:
        with _stopped(folder):
            return False
    except BadInput:
        return True


def _checked_heads(backup: Path, only: Collection[str]) -> dict[str, Head]:
    text = read_text(backup / MANIFEST)
    try:
        manifest = json.loads(text)
        if manifest["version"] > FORMAT_VERSION:
            raise BadInput("it was written by a later version of dealer-assistant; upgrade")
        heads = {table: Head.parse(head) for table, head in manifest["heads"].items()}
    except BadInput as error:
        raise error.within(backup / MANIFEST) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{backup / MANIFEST}: this is not a backup's list of tables") from None
    present = {folder.name for folder in backup.glob("tables/*")}
    for table in only or heads:
        if table not in heads or table not in present:
            raise BadInput(f"{backup}: it holds no table {quoted(table)}")
        path = backup / "tables" / table / JOURNAL_FILE
        verdict = verify_journal(path, [heads[table].seq])
        if fault := verdict.fault or verdict.fault_against(heads[table]):
            raise BadInput(f"{path}: {fault}")
    return {table: heads[table] for table in only or heads}


@contextmanager
def _stopped(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / f"{JOURNAL_FILE}.lock", timeout=0):
            yield
    except Timeout:
        raise BadInput(f"{folder}: this table is running; stop the service first") from None


@contextmanager
def _staging(parent: Path) -> Iterator[Path]:
    """A folder to build in, on the same disk, so that the finished work can be renamed into place."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="unfinished-", dir=parent) as scratch:
            (folder := Path(scratch) / "copy").mkdir(mode=0o700)
            yield folder
    except (OSError, sqlite3.Error, NotSaved) as error:
        raise BadInput(f"{parent}: the copy failed: {str(error)[:300]}") from None


def _copy_table(source: Path, target: Path) -> None:
    _snapshot(source / JOURNAL_FILE, target / JOURNAL_FILE)
    shutil.copytree(source, target, ignore=_NOT_COPIED, copy_function=_copy_if_there, dirs_exist_ok=True)


def _copy_if_there(source: str, target: str) -> None:
    with suppress(FileNotFoundError):  # A picture can expire while we copy.
        shutil.copy2(source, target)
        copy = Path(target)
        if not (mode := copy.stat().st_mode) & stat.S_IWUSR:  # `_flush` must open it for writing.
            copy.chmod(mode | stat.S_IWUSR)


def _snapshot(source: Path, target: Path) -> None:
    """SQLite's own copy is of one moment, and makes no writer wait."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(mode=0o600)
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        try:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, which opens on a read-only disk too.
        except sqlite3.DatabaseError as error:
            raise sqlite3.DatabaseError(f"{source}: {error}") from None


def _drop_tokens(accounts: Path) -> None:
    """Or a restore would revive logins and tokens that were revoked since."""
    if accounts.exists():
        with closing(sqlite3.connect(accounts)) as connection, connection:
            connection.execute("DELETE FROM passes")


def _flush(folder: Path) -> None:
    """People pull out the stick as soon as the command ends."""
    for path in (*folder.rglob("*"), folder):
        if path.is_dir():
            sync_folder(path)
        else:
            with path.open("r+b") as file:  # Windows flushes only a file that is open for writing.
                os.fsync(file.fileno())
