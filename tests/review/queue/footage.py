"""The fixture clip, which holds one round, and the reviews that tests make of it."""

import json
import shutil
from pathlib import Path

from assistant.config import Config, ReviewSettings, TableConfig
from assistant.game import Rules
from assistant.readers.table_camera.layout import Layout
from tests.waiting import eventually

CLIPS = Path(__file__).parents[3] / "fixtures/clips"
CLIP, LAYOUT = CLIPS / "table.mp4", CLIPS / "table.layout.toml"
SECONDS = 16.87
ANSWER = json.loads((CLIPS / "table.expected.jsonl").read_text())
# The clip's round as a croupier keys it.
KEYED = ["bet 1 10", "bet 3 20", "8S 5H 6D 8H 6C", "split", "5C KD TS", "stand", "double", "9D TH 3S"]


def configured(tmp_path, **reviews):
    """Its table has the clip's layout. Reviews do not yield, or other tests would starve them."""
    (folder := tmp_path / "cctv").mkdir(exist_ok=True)
    settings = ReviewSettings(**{"niceness": 0, "folder": folder, **reviews})
    return Config(data=tmp_path / "data", reviews=settings, tables=[TableConfig(layout=LAYOUT)])


def hands(report):
    places = [[report["dealer"]], *(box["hands"] for box in report["boxes"])]
    return [[(hand["cards"], hand["total"], hand.get("outcome")) for hand in place] for place in places]


def when(reviews, id, *states):
    return eventually(lambda: (review := reviews.store.get(id)).state in states and review, patience=240)


def prepared(house, *files, fps=None):
    names = [f"part{number}{file.suffix}" for number, file in enumerate(files, 9)]
    for name, file in zip(names, files, strict=True):
        shutil.copy(file, house.config.reviews.folder / name)
    id = house.reviews.pick(names, "Zoé").id
    house.reviews.prepare(id, "table:1", fps)
    return when(house.reviews, id, "ready", "failed")


def started(house, *files, fps=None):
    review = prepared(house, *files, fps=fps)
    house.reviews.start(review.id, Layout.load(LAYOUT).scaled(*review.frame), Rules(), None, 1.8e9)
    return review.id
