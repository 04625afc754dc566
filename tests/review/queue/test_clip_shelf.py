"""The order in which clips are cut. The jobs here wait to be let go, so nothing turns on their speed."""

import time
from dataclasses import dataclass
from pathlib import Path

from assistant.game import Rules
from assistant.house import House
from assistant.review.queue import clip_shelf
from assistant.review.queue.reading import rounds_in
from tests.review.queue.footage import configured
from tests.waiting import eventually

COPIED = 4  # The other rounds have to be encoded.


@dataclass
class HeldJob:
    footage: object
    span: object
    stills: object
    target: Path
    may_encode: bool

    def __call__(self, tell):
        if self.may_encode:
            self.target.parent.mkdir(exist_ok=True)
            self.target.with_suffix(".began").touch()
            while not self.target.with_suffix(".go").exists():
                time.sleep(0.02)
        if self.may_encode or self.target.name == str(COPIED):
            self.target.mkdir(parents=True)
            (self.target / "clip.mp4").touch()


def test_the_last_asked_for_goes_first_and_a_copy_waits_for_no_encoding(tmp_path, monkeypatch):
    monkeypatch.setattr(clip_shelf, "ClipJob", HeldJob)
    monkeypatch.setattr(clip_shelf, "_STILL_ASKING", 3600)
    with House(configured(tmp_path)) as house:
        clips, id = house.reviews.clips, house.reviews.store.add([], state="done").id
        for found in rounds_in(enumerate(["play 1", "TS@1", "7D@D", "KC@1", "QH@D", "sweep"] * 4), Rules()):
            house.reviews.add_round(id, found)

        for number, urgent in ((1, False), (2, True), (3, True)):
            clips.ask_for(id, number, urgent=urgent)
            eventually(clips.folder(id, number).with_suffix(".began").exists, patience=120)
        eventually(lambda: clips.ask_for(id, COPIED), patience=120)
        assert clips.ask_for(id, 2) is None  # Its page is still waiting.
        for number in (3, 2, 1):
            clips.folder(id, number).with_suffix(".go").touch()
            eventually(lambda number=number: clips.clip(id, number), patience=120)
