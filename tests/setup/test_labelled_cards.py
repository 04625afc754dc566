import io
import json
from uuid import uuid4
from zipfile import ZipFile

import pytest

from assistant.cards import Card
from assistant.follow.follower import Proposal
from assistant.follow.shoe import ShoeFollower
from assistant.readers.sightings import Passed
from assistant.rulesfile import load_rules
from assistant.setup.labelled_cards import write_labelled_set
from assistant.store.journal.journal import Journal
from assistant.store.pictures import Pictures
from assistant.table.commands import Command
from assistant.table.table import Table


class Played:
    def __init__(self, folder, rules="montmartre"):
        self.journal = Journal()
        self.table = Table(self.journal, load_rules(rules), None, Pictures(folder))

    def keys(self, *lines):
        for line in lines:
            self.table.enter(Command(uuid4().hex, line, supervisor=True))
            self.journal.commit()

    def shoe(self, *names):
        """Each card's picture is its name as read."""
        for name in names:
            card = None if name == "?" else Card.parse(name)
            self.table.see(Passed(0.0, self.journal.head.seq, card, picture=name.encode()), "shoe-camera")
            self.journal.commit()

    def exported(self):
        file = io.BytesIO()
        write_labelled_set(file, self.journal, self.table.pictures, self.table.hidden())
        with ZipFile(file) as archive:
            labels = [json.loads(line) for line in archive.read("labels.jsonl").splitlines()]
            assert len(archive.namelist()) == len(labels) + 1
            return {archive.read(label["file"]).decode(): label["card"] for label in labels}


@pytest.fixture
def played(tmp_path):
    played = Played(tmp_path)
    played.keys("bet 1 10")
    played.shoe("TS", "9H", "?")
    return played


def test_cards_that_were_fixed_or_named_are_exported_with_their_pictures(played):
    played.keys("fix 1 KS", "fix 3 9*", "stand")
    played.shoe("TC")
    assert played.exported() == {"TS": "KS", "?": "9*"}


def test_a_fix_that_was_undone_is_none_and_a_later_ruling_counts(played):
    played.keys("fix 3 9D", "fix 1 KS", "undo", "stand", "TC")
    played.keys(*["bet 1 10", "TS 9H KD", "stand", "TC"] * 3, "amend 1 fix 2 8H because the picture shows it")
    assert played.exported() == {"?": "9D", "9H": "8H"}


def test_a_card_whose_picture_has_expired_is_left_out(played, tmp_path):
    played.keys("fix 3 9D", "stand", "TC")
    for picture in tmp_path.glob("*/*.jpg"):
        picture.unlink()
    assert played.exported() == {}


@pytest.mark.parametrize(
    ("then", "exported"),
    [([], {}), (["abandon", "shuffle", "bet 1 10"], {}), (["stand"], {"8C": "TC"})],
    ids=["in play", "never turned", "turned"],
)
def test_a_hole_card_is_exported_only_once_it_has_been_turned(tmp_path, then, exported):
    played = Played(tmp_path, "american")
    played.keys("bet 1 10")
    played.shoe("TS", "9H", "KD", "8C")
    played.keys("fix 4 TC", *then)
    assert played.exported() == exported


def test_a_card_dealt_face_down_is_exported_by_its_face_and_not_its_back(tmp_path):
    class Camera(ShoeFollower):
        def see(self, sighting, game):
            yield Proposal(*sighting)

    played = Played(tmp_path, "american")
    played.table.follower = Camera()
    played.keys("bet 1 10", "TS@1 9H@D KD@1")
    played.table.see(("down@D", b"back"), "table-camera")
    played.table.see(("turn 8C", b"face"), "table-camera")
    played.keys("fix 4 TC")
    assert played.exported() == {"face": "TC"}
