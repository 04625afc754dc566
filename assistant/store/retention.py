"""Pictures expire, by age and by quota. Those of disputed rounds stay."""

import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from assistant.store.journal.journal import Journal
from assistant.store.journal.verify import JOURNAL_FILE

GRACE_SECONDS = 3600  # A round must have had the time to be disputed before the quota takes its pictures.


class Swept(NamedTuple):
    removed: int
    kept_bytes: int


def sweep_pictures(folder: Path, *, days: float, quota_bytes: int, disputed: Collection[int] = ()) -> Swept:
    """Removes a table's pictures, oldest first, until none is too old and the rest fit the quota."""
    with Journal(folder / JOURNAL_FILE, readonly=True) as journal:
        spared = {entry.picture for number in disputed for entry in journal.round_entries(number)}
    pictures = sorted(_pictures(folder))
    now, removed, total = time.time(), 0, sum(size for _, size, _ in pictures)
    for taken, size, path in pictures:
        age = now - taken
        if age <= days * 24 * 3600 and (total <= quota_bytes or age <= GRACE_SECONDS):
            break
        if Path(path).stem not in spared:
            Path(path).unlink(missing_ok=True)
            removed, total = removed + 1, total - size
    return Swept(removed, total)


def _pictures(folder: Path) -> Iterator[tuple[float, int, str]]:
    """Each file's time, size and path. Those that a crash left unfinished expire with the rest."""
    for shelf in folder.glob("pictures/??"):
        for path in shelf.iterdir():
            with suppress(FileNotFoundError):
                status = path.stat()
                yield status.st_mtime, status.st_size, str(path)
