"""Pictures lie outside the journal, named by their digest, so that they can expire while it stays whole."""

import re
from hashlib import sha256
from pathlib import Path

from assistant.atomic import write_atomically
from assistant.errors import BadInput, quoted


class Pictures:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, jpeg: bytes) -> str:
        digest = sha256(jpeg).hexdigest()
        path = self.path(digest)
        path.parent.mkdir(parents=True, exist_ok=True)
        # The table's thread saves one for each card, and two syncs apiece would hold up the game.
        write_atomically(path, jpeg, sync=False)
        return digest

    def path(self, digest: str) -> Path:
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise BadInput(f"{quoted(digest)} is not a picture's digest")
        return self.folder / digest[:2] / f"{digest}.jpg"
