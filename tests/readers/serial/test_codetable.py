import time

import pytest

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.readers.serial.codebook import LESSON_IDLE_SECONDS, TRIAL_IDLE_SECONDS, Codebook
from assistant.readers.serial.codetable import format_codes, load_codes, parse_codes
from assistant.readers.serial.messages import Ignored, Read, Repeat
from assistant.readers.serial.simulator import Simulator
from assistant.readers.sightings import Gap, Passed
from tests.readers.serial.support import until, watching

ACE, TEN = Card.parse("AS"), Card.parse("TH")
TABLE = {"007": ACE, "0406B91A": TEN}


@pytest.mark.parametrize(
    "data",
    [
        b"code,card\n007,AS\n0406B91A,TH\n",
        b"007,as\n04 06 b9 1a,10h",
        "Sabot 1;\r\n\r\nCarte;Code\r\nA♠;007\r\n;\r\n10♥;04:06:B9:1A\r\n".encode("utf-16"),
        b'\xef\xbb\xbfDeck, blue\n"Note","Code","Card"\n"a, b","007","AS"\n,0406B91A,TH\n',
        b"AS\t007\nTH\t0406B91A\n",
        b"sep=;\ncode;card\n007;AS\n007;AS\n0406B91A;TH\n",
    ],
)
def test_a_table_is_read_as_people_save_it(data):
    assert parse_codes(data, "x.csv") == TABLE


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"code,card\n1,AS\n2,ZZ\n", "x.csv, line 3: 'ZZ' is not a card"),
        (b"1,ZZ\n2,AS\n", "line 1: 'ZZ' is not a card"),
        (b"1,AS\n1,KS\n", "line 2: the code '1' is both AS and KS"),
        (b"1,AS\n2\n", "line 2: give a code and a card"),
        (b"1,\n2,AS\n", "line 1"),
        (b"4.00638E+12,AS\n", "a spreadsheet has rounded"),
        (b",AS\n", "is not a code"),
        (b'"1\n2",AS\n', "is not a code"),
        (b"code,card\n", "no codes"),
        (b"\x00\x01", "not a text file"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(data, complaint):
    with pytest.raises(BadInput, match=complaint):
        parse_codes(data, "x.csv")


def test_an_export_runs_no_formula_and_imports_as_it_was():
    table = {"=1+1": ACE, "'x": TEN, 'a,"b;c': TEN, "x;y;z": ACE}
    assert "\n'=1+1,AS" in format_codes(table)
    assert parse_codes(format_codes(table).encode(), "x.csv") == table


def test_a_lesson_takes_scans_away_from_play_until_it_is_saved(tmp_path):
    with (
        Simulator("codes") as device,
        watching(device.settings.model_copy(update={"codes": None}), tmp_path) as watch,
    ):
        assert device.wait_for_host()
        book = watch.shoe.codebook
        book.step("start")
        device.write(b"007\rNR\r007\r")
        until(lambda: book.view()["lesson"]["notice"] == {"kind": "taken", "card": "AS"})
        book.step("skip")
        device.write(b"008\r")
        until(lambda: book.view()["lesson"]["learned"] == ["AS", "3S"])
        book.step("back")
        book.step("save")
        assert watch.next(Passed | Gap).reason == "learning"
        device.write(b"008\r007\r")
        assert [watch.next(Passed).card, watch.next(Passed).card] == [None, ACE]
    assert load_codes(tmp_path / "codes.csv") == {"007": ACE}


def test_a_forgotten_lesson_gives_the_scanner_back_and_can_be_taken_up_again(tmp_path):
    book = Codebook(tmp_path / "codes.csv")
    book.step("start")
    assert book.takes(Read(None, "007"), time.monotonic())
    book.lesson(0).touched_at -= LESSON_IDLE_SECONDS + 1
    assert not book.takes(Read(None, "008"), time.monotonic())
    book.step("start")
    assert book.takes(Read(None, "009"), time.monotonic())
    book.step("save")
    assert book.cards == {"007": ACE, "009": Card.parse("2S")}


def test_a_test_of_scans_lists_a_tag_without_its_chatter_and_ends_when_its_page_has_gone(tmp_path):
    book = Codebook(tmp_path / "codes.csv")
    book.step("test")
    now = time.monotonic()
    for message in (Read(ACE, "007"), Ignored("PICC type: MIFARE"), Repeat(), Repeat()):
        assert book.takes(message, now)
    assert [scan["kind"] for scan in book.view()["trial"]] == ["repeat", "card"]
    assert not book.takes(Read(ACE, "007"), now + TRIAL_IDLE_SECONDS + 1)
