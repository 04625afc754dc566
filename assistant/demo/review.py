"""A finished review of the table camera's clip, and a record of its rounds in which a key was forgotten.

Reading the clip would hold up the demo's start, so its lines are stored. This writes them again:

    python -m assistant.demo.review > assistant/demo/clips/table.lines
"""

import heapq
from datetime import timedelta

from assistant.config import Config
from assistant.demo.footage import FOOTAGE
from assistant.follow.table.follower import TableFollower
from assistant.game import Rules
from assistant.house import House
from assistant.readers.table_camera.camera import table_sightings
from assistant.readers.table_camera.layout import Layout
from assistant.review.logfiles import read_keys
from assistant.review.queue import cameras
from assistant.review.queue.footage import Footage
from assistant.review.queue.reading import rounds_in
from assistant.review.queue.review import Source
from assistant.store.journal.journal import Journal, utc_now
from assistant.table.commands import Command
from assistant.table.table import Table

_CLIP, _LAYOUT, _LINES = (FOOTAGE / f"table.{ending}" for ending in ("mp4", "layout.toml", "lines"))
_TABLE = "1"
_FILMED = utc_now() - timedelta(hours=3)
_ONLY_SEEN_FROM_ABOVE = ("play", "stacks", "answer", "watched", "checked")


def write_record(config: Config) -> None:
    """The first double after a split was not keyed, so the record pays that hand once."""
    keys, seen = read_keys(FOOTAGE / "table.keys"), read_keys(_LINES)
    now = _FILMED
    with Journal(config.folder_of(_TABLE) / "journal.sqlite", table=_TABLE, clock=lambda: now) as journal:
        table = Table(journal, Rules())
        for number, line in enumerate(heapq.merge(keys, seen, key=lambda line: line.at)):
            now = _FILMED + timedelta(seconds=line.at)
            if not line.text.startswith(_ONLY_SEEN_FROM_ABOVE):
                table.enter(Command(f"past-{number}", line.text.replace(".1+", ".1")))
        journal.commit()


def add_review(house: House) -> None:
    store, layout = house.reviews.store, Layout.load(_LAYOUT)
    source = Source(name="table-1.mp4", path=_CLIP, size=_CLIP.stat().st_size)
    (digest,) = Footage(FOOTAGE, [source], None).digests()
    review = store.add(
        [source.model_copy(update={"sha256": digest})],
        state="done",
        watched=True,
        camera=cameras.saved("Table 1"),
        rules=Rules().to_dict(),
        table=_TABLE,
        start=_FILMED.timestamp(),
        start_is_guessed=False,
        frame=layout.frame,
    )
    layout.save(store.folder(review.id).layout)
    house.reviews.cameras.save("Table 1", _LAYOUT)
    for found in rounds_in(((line.at, line.text) for line in read_keys(_LINES)), Rules()):
        house.reviews.add_round(review.id, found)


if __name__ == "__main__":
    follower = Table(Journal(), Rules(), TableFollower())
    for sighting in table_sightings(_CLIP, Layout.load(_LAYOUT)):
        for text in follower.see(sighting, "footage"):
            print(f"{sighting.at:.2f} {text}")
