import pytest

from assistant.cards import Card
from assistant.readers.serial.decoders.angel_eye import Frame
from assistant.readers.serial.messages import (
    GARBLED,
    Cleared,
    Cut,
    Drawn,
    Face,
    Fault,
    Ignored,
    Loss,
    Repeat,
    Reply,
    Shuffle,
)
from assistant.readers.serial.settings import Pattern
from tests.readers.serial.support import decoder, hear, words

NOT_READ = Fault("E3 Card Not Read")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"AS\r10h\nkd\r\n", ["AS", "TH", "KD"]),
        ("A♠\n".encode(), ["AS"]),
        (b"7C\n7C\n", ["7C", "7C"]),
        (b"?\nCUT\nshuffle\nERROR card jam\n", ["?", Cut(), Shuffle(), Fault("card jam")]),
        (b"Card reader v1.2\r\nOK\r\n", [Ignored("Card reader v1.2"), Ignored("OK")]),
        (b"\xff\x00AS\n", [GARBLED, "AS"]),
        (b"\xc6\xb66D\n", [GARBLED, "6D"]),
        (b"AS\xfe\n", [GARBLED, "AS"]),
        (b"A\xffS\n", [GARBLED]),
        (b"A\nS\n0H\nAX\nASKD\nx#q7AS\n", [GARBLED] * 6),
    ],
)
def test_lines(data, expected):
    assert hear("lines", data) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"[Manual Burn Cards]<Card:4S>[Game]<Card:4S>", ["4S", "4S"]),
        (b" [Game]<Card:10H> \r\n[Game]<Card:TH> [Game]<Card:H10>[Game]<Card:S4>", ["TH", "TH", "TH", "4S"]),
        (b"[Game]<Game>[Game]<Card:ZZ>", ["?", "?"]),
        (b"[Game]<Game>[Game]<Alarm:E3 Card Not Read>", ["?", NOT_READ]),
        (b"[GameAlarm]<Alarm:E3 Card Not Read>", [NOT_READ, Loss("alarm")]),
        (b"<W0x01>", [Fault("warning W0x01")]),
        (b"[Game]<Card:4S[Game]<Card:5S>", ["?", "5S"]),
        (b"[Game]Card:4S>[Game]<Card:5S>", ["?", "5S"]),
        (b"[Game]<Card:4S>\x00[Game]<Card:5S>;\r\n\x02[Game]<Card:6S>", ["4S", "5S", "6S"]),
        (b"\xf0\x80\xfe\x00[Game]<Card:4S>", [GARBLED, "4S"]),
        (b"[Game]<Cerd:4S>", [GARBLED]),
    ],
)
def test_beetek(data, expected):
    assert hear("beetek", data) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"*0D21D7\r\n*0D0AE5\r\n*0D3DEB\r\n*0D3DEB\r\n", ["AC", "TH", "KS", "KS"]),
        (b"*0D21D8\r\n", ["?"]),
        (b"0D21D7\r\n", ["?"]),
        (b"*0D2*0D0AE5\r\n", ["?", "TH"]),
        (b"*0D41D9\r\n", ["?"]),
        (b"\xf0\x0f*0D21D7\r\n", [GARBLED, "AC"]),
    ],
)
def test_beetek_short(data, expected):
    assert hear("beetek-short", data) == expected


def frames(*texts):
    """From `1D 81 80`: sequence, type and payload."""
    return b"".join(bytes(Frame(int(text[0]), text[1], bytes.fromhex(text[2:]))) * 3 for text in texts)


EIGHT, TWO = Card.parse("8S"), Card.parse("2C")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (bytes.fromhex("05 31 44 81 B8 03 34 46") * 3, ["8S"]),
        (frames("8D 81 B8", "9D 91 B8", "1D 82 B8"), ["8S"] * 3),
        (frames("1D 81 B8", "3D 82 A2"), ["8S", Loss("sequence"), "2C"]),
        (frames("5P", "0S", "1C"), [Cut()]),
        (frames("1D 81 80", "0S"), [Drawn(1), Loss("restarted")]),
        (
            frames("1D 81 80", "2D 91 80", "3I 91 A2", "4I 81 B8"),
            [Drawn(1), Drawn(2), Face(2, TWO), Face(1, EIGHT)],
        ),
        (frames("1D 81 B8", "2I 81 B8", "3G 90", "4D 81 B8"), ["8S", "8S"]),
        (frames("4I 81 B8"), ["8S"]),
        (frames("1d A0 80", "2i 81 B8"), [Drawn(1), Face(1, EIGHT)]),
        (frames("1d A0 80", "2G 90", "3R 81 80", "4I 81 B8"), [Drawn(1), Face(1, EIGHT)]),
        (
            frames("1d A0 80", "2d A0 80", "3i 81 B8", "4i 81 A2"),
            [Drawn(1), Drawn(2), Face(1, EIGHT), Face(2, TWO)],
        ),
        (frames("1d A0 80", "2G 90", "3d A0 80", "4i 81 B8"), [Drawn(1), Drawn(2), Face(2, EIGHT)]),
        (frames("1d A0 B8", "2i 81 B8"), ["8S"]),
        (frames("1D C0 A2"), [Shuffle(), "2C"]),
        (frames("1D 81 BF"), ["?"]),
        (frames("1E 81", "2e 81"), [Fault("unreadable card"), "?", Cleared()]),
        (frames("1D 81 B8").replace(b"\xb8", b"\xb9", 2), ["8S"]),
    ],
)
def test_angel_eye(data, expected):
    assert hear("angel-eye", data) == expected


def test_angel_eye_drops_a_repeat_that_follows_a_reconnect():
    reader = decoder("angel-eye")
    assert words(reader.feed(frames("1D 81 B8")[:12], 0)) == ["8S"]
    reader.interrupt()
    assert words(reader.feed(frames("1D 81 B8"), 0)) == []


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"000101\r\x02000102\x03]C0000103\r\n", ["AS", "2S", "3S"]),
        (b"101\r", ["?"]),
        (b"\xcb\x84000101\r", [GARBLED, "AS"]),
        (b"stray text000101\r", [GARBLED]),
        (b"NR\rERROR\rnoread\r\x18\r", ["?"] * 4),
        (b"Card UID: 0Z\n", ["?"]),
        (b'Card UJD: 04 06 B9 1A\n{"uid": "0406b91a"}\nRead error\nBad read!\n', [GARBLED] * 4),
        (b"PICC type: MIFARE 1KB\n", [Ignored("PICC type: MIFARE 1KB")]),
        (b"\xff000101\r00\xff0102\r", [GARBLED, "AS", GARBLED]),
    ],
)
def test_codes(data, expected):
    assert hear("codes", data) == expected


@pytest.mark.parametrize(
    ("line", "rfid"),
    [
        (b"Card UID: 04 06 B9 1A", False),
        (b"04:06:b9:1a", False),
        (b'{"reader": 1, "card_uid": "04-06-b9-1a"}', False),
        (b"0406b91a", True),
        (b"0x4 0x6 0xB9 0x1A", None),
        (b"UID Value: 0x4 0x6 0xB9 0x1A", None),
        (b"Card UID: 4 6 B9 1A", False),
    ],
)
def test_a_uid_names_one_physical_card_however_it_is_spelled(line, rfid):
    [read] = decoder("codes", {"0406B91A": EIGHT}, rfid=rfid).feed(line + b"\n", 0)
    assert (read.card, read.code, read.unique) == (EIGHT, "0406B91A", True)


@pytest.mark.parametrize(
    ("table", "rfid"),
    [
        (["12345670", "12345687"], None),
        (["AC000001", "AS000001"], None),
        (["CA000108", "CA000109"], None),
        (["0406B91A"], False),
    ],
)
def test_a_barcode_is_not_taken_for_a_uid(table, rfid):
    [read] = decoder("codes", dict.fromkeys(table, EIGHT), rfid=rfid).feed(table[0].encode() + b"\r", 0)
    assert (read.card, read.unique) == (EIGHT, False)


def test_several_decks_of_bare_uids_are_tags_without_being_said_to_be():
    table = {f"0406B9{deck}A": EIGHT for deck in range(6)}
    assert decoder("codes", table).feed(b"0406B91A\r", 0)[0].unique


def test_a_uid_whose_unpadded_bytes_are_run_together_is_read():
    [read] = decoder("codes", {"9A3C47F": EIGHT}).feed(b"UID: 9A3C47F\n", 0)
    assert (read.card, read.unique) == (EIGHT, True)


def test_a_uid_that_an_earlier_release_learnt_unpadded_is_still_known():
    [read] = decoder("codes", {"49A3C47F1280": EIGHT}).feed(b"Card UID: 4 9A 3 C4 7F 12 80\n", 0)
    assert read.card == EIGHT


def test_silence_ends_a_code_only_from_a_scanner_that_sends_no_terminator():
    def heard(*reads):
        reader = decoder("codes")
        return words(message for at, data in reads for message in reader.feed(data, at))

    assert heard((1, b"000"), (1.1, b""), (1.12, b"101"), (1.3, b""), (2, b"000102"), (2.2, b"")) == [
        "AS",
        "2S",
    ]
    assert heard((1, b"000101\r"), (2, b"000"), (2.5, b""), (3, b"102\r")) == ["AS", "2S"]


@pytest.mark.parametrize("before", [b"Scanner ready\r\n", b"\x03", b"\n"])
def test_a_stray_terminator_does_not_silence_a_scanner_that_sends_none(before):
    reader = decoder("codes")
    reader.feed(before, 0)
    assert words(reader.feed(b"000101", 1) + reader.feed(b"", 2)) == [GARBLED, "AS"]
    assert words(reader.feed(b"000102", 3) + reader.feed(b"", 3.2)) == ["2S"]


@pytest.mark.parametrize(
    ("unended", "heard"), [(b"5C", [GARBLED, "5C"]), (b"5", [GARBLED]), (b"CUT", [Cut()]), (b" ", [])]
)
def test_a_line_whose_end_is_overdue_is_not_held_in_silence(unended, heard):
    reader = decoder("lines")
    assert reader.feed(unended, 1) + reader.feed(b"", 1.5) == []
    assert words(reader.feed(b"", 2)) == heard
    assert words(reader.feed(b"\nKC\n", 3)) == ["KC"]


def test_a_barcode_repeats_only_within_the_window():
    reader = decoder("codes", repeat_window=0.25)
    heard = [message for at in (1.0, 1.1, 1.6) for message in reader.feed(b"000101\r", at)]
    assert words(heard) == ["AS", Repeat(), "AS"]
    assert not heard[0].unique


def test_a_pattern_has_symbols_messages_and_an_acknowledgement():
    pattern = Pattern(
        card=r"C,(?P<suit>\d),(?P<rank>\d\d)",
        ranks={"01": "A", "10": "10"},
        suits={"1": "s"},
        shuffle="NEW",
        cut="CC",
        no_read=["NR", "C,0,00"],
        fault="E.*",
        ignore="PING",
        acknowledge="\x06",
    )
    data = b"C,1,01\rC,1,10\rC,2,01\rNEW\rCC\rC,0,00\rE12\rPING\rwhat\r"
    assert hear("pattern", data, pattern=pattern) == [
        "AS",
        "TS",
        "?",
        Shuffle(),
        Cut(),
        "?",
        Fault("E12"),
        GARBLED,
    ]
    assert decoder("pattern", pattern=pattern).feed(b"PING\rwhat\r", 0).count(Reply(b"\x06")) == 1


def test_a_message_that_is_broken_off_does_not_pass_for_another_card():
    pattern = Pattern(start="\2", end="\3", card=r"(?P<suit>.)(?P<rank>\d+)", ranks={"1": "A", "13": "K"})
    assert hear("pattern", b"\2S1\2H13\3\2S1\xff\3", pattern=pattern) == [GARBLED, "KH", GARBLED]


def test_a_counted_pattern_takes_any_byte_as_data():
    pattern = Pattern(
        start="\xaa", end="", length=2, card="(?P<rank>.)(?P<suit>.)", ranks={"\n": "T"}, suits={"\xaa": "H"}
    )
    assert hear("pattern", b"\xaa\n\xaa\x00\xaa\n\xaa", pattern=pattern) == ["TH", GARBLED, "TH"]
