"""Checks a journal's chain, and checks the chain against heads that were kept elsewhere."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.exc import DBAPIError

from assistant.errors import BadInput, quoted
from assistant.store.database import open_sqlite
from assistant.store.journal.entries import FORMAT_VERSION, NO_HASH, Entry
from assistant.store.journal.journal import Journal

JOURNAL_FILE = "journal.sqlite"
_BEFORE_ANY_SEQ = -(2**63)


class Head(NamedTuple):
    """An entry's number and hash. It vouches for that entry and for all before it."""

    seq: int
    hash: str

    def __str__(self) -> str:
        return f"{self.seq}:{self.hash}"

    @classmethod
    def parse(cls, text: str) -> "Head":
        # It is copied from paper, in groups and in either case.
        parts = re.fullmatch(r"([0-9]{1,18}):([0-9a-f]{64})", "".join(text.lower().split()))
        if not parts:
            raise BadInput(f"{quoted(text)} is not a head: write SEQ:HASH, as the closing report prints it")
        return cls(int(parts[1]), parts[2])


@dataclass
class Verdict:
    fault: str | None = None
    head: Head = Head(0, NO_HASH)  # The last entry found whole.  # noqa: RUF009
    hashes: dict[int, str] = field(default_factory=dict)  # Of the entries that were asked for.
    ends: dict[str, int] = field(default_factory=dict)  # Each journal UUID's last entry, oldest first.

    def fault_against(self, kept: Head) -> str | None:
        if kept.seq > self.head.seq:
            return f"entry {self.head.seq + 1} was removed: the journal once reached entry {kept.seq}"
        if self.hashes.get(kept.seq) != kept.hash:
            return f"entry {kept.seq}, or one before it, was rewritten: its hash is not the one kept"
        return None

    def lost_in_restore(self, uuid: str, kept: Head) -> bool:
        return kept.seq > self.ends[uuid] and self.ends[uuid] != self.head.seq


def table_folders(data: Path) -> list[Path]:
    folders = sorted(path for path in data.glob("tables/*") if path.is_dir())
    if not folders:
        raise BadInput(f"{data}: there is no journal here; name the folder that holds tables/")
    return folders


def verify_journal(path: Path, noting: Collection[int] = ()) -> Verdict:
    """Finds the first fault, and notes the hashes of the entries numbered in `noting`. It only reads."""
    verdict = Verdict()
    if not path.is_file():
        return Verdict("the journal's file was removed")
    try:
        with Journal(path, readonly=True) as journal:
            verdict.fault = _walk(journal.entries(after=_BEFORE_ANY_SEQ), verdict, set(noting))
        verdict.fault = verdict.fault or _damage(path)
    except (BadInput, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        verdict.fault = f"the file cannot be read from entry {verdict.head.seq + 1} on: {str(cause)[:200]!r}"
    return verdict


def changed_pictures(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("pictures/*/*.jpg")):
        try:
            if sha256(path.read_bytes()).hexdigest() != path.stem:
                yield path
        except FileNotFoundError:
            continue  # It expired meanwhile.


def _walk(entries: Iterator[Entry], verdict: Verdict, noting: set[int]) -> str | None:
    for entry in entries:
        before = verdict.head
        if entry.seq != before.seq + 1 or entry.previous != before.hash or not _is_intact(entry):
            return _diagnose(entry, before, entries)
        if entry.seq in noting:
            verdict.hashes[entry.seq] = entry.hash
        verdict.head = Head(entry.seq, entry.hash)
        verdict.ends[entry.journal] = entry.seq
    return None if verdict.head.seq else "entry 1 was removed, and all after it"


def _is_intact(entry: Entry) -> bool:
    return entry.hash == entry.expected_hash()


def _diagnose(entry: Entry, before: Head, later: Iterator[Entry]) -> str:
    """Why `entry` is not the one that should follow `before`."""
    due = before.seq + 1
    if isinstance(entry.version, int) and entry.version > FORMAT_VERSION:
        return f"entry {due} was changed, or written by a later version of dealer-assistant"
    if entry.previous == before.hash or _is_intact(entry._replace(previous=before.hash)):
        return f"entry {due} was changed"
    if any(other.previous == before.hash for other in later):
        return f"entry {due} was reordered"
    if entry.seq == due and _is_intact(entry):
        return f"entry {max(before.seq, 1)} was changed, and its hash made anew"
    return f"entry {due} was removed"


def _damage(path: Path) -> str | None:
    """Rounds are looked up through indexes, which a walk of the chain never touches."""
    engine = open_sqlite(path, readonly=True)
    try:
        with engine.connect() as connection:
            finding = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    finally:
        engine.dispose()
    return None if finding == "ok" else f"the entries are whole, but the file is damaged: {finding}"
