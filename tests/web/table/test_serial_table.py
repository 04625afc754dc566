import pytest

from assistant.readers.serial.settings import PROTOCOLS
from assistant.readers.serial.simulator import Simulator
from assistant.readers.sightings import Health, PassBegan, Passed
from assistant.table.commands import Command
from tests import loopback
from tests.readers.serial.support import encoder
from tests.waiting import eventually


def rounds(server):
    return loopback.get(f"{server.url}/api/tables/1/rounds?limit=5").json()["rounds"]


def questions(server):
    return [question["code"] for question in server.table.view["questions"]]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_table_plays_from_every_protocol(serve, protocol):
    with Simulator(protocol) as device:
        server = serve(shoe=device.settings)
        assert device.wait_for_host()
        server.send("bet 1 10")
        device.send("AS", "6D", "KD", "TH", "2C")
        eventually(lambda: rounds(server))
        assert rounds(server)[0]["boxes"][0]["net"] == "15.00"


def test_the_keypad_carries_on_while_unplugged_and_the_croupier_is_warned(serve):
    with Simulator() as device:
        server = serve(shoe=device.settings)
        assert device.wait_for_host()
        server.send("bet 1 10", "9S")
        device.unplug()
        eventually(lambda: server.table.view["readers"]["shoe"]["problem"] == "absent")
        server.send("6D")
        assert "cards_missing" in questions(server)
        device.plug()
        eventually(lambda: server.table.view["readers"]["shoe"]["state"] == "ok")
        assert "cards_missing" in questions(server)
        assert [card["face"] for card in server.table.view["dealer"]["cards"]] == ["6D"]


def test_shuffle_cut_and_fault_reach_the_view(serve):
    with Simulator() as device:
        server = serve(shoe=device.settings)
        assert device.wait_for_host()
        device.send("CUT", "ERROR")
        eventually(lambda: server.table.view["readers"]["shoe"]["detail"] == "card jam")
        eventually(lambda: server.table.view["table_state"]["cut"])
        device.send("SHUFFLE")
        eventually(lambda: not server.table.view["table_state"]["cut"])


def scanned_then_stood(serve, device, scan, rest):
    """The box draws a 5 and stands on 19. If the Stand overtakes the 5, the dealer makes 21 with it."""
    server = serve(shoe=device.settings)
    assert device.wait_for_host()
    server.send("bet 1 10", "TS 6D 4H")
    heard = []
    server.table.listeners += (lambda _, sighting: heard.append(sighting),)
    device.write(scan)
    eventually(lambda: any(isinstance(sighting, PassBegan | Passed) for sighting in heard))
    assert isinstance(next(each for each in heard if not isinstance(each, Health)), PassBegan)
    stand = server.table.submit(Command("stand", "stand"))
    rest(stand)
    stand.result(60)
    eventually(lambda: any(isinstance(sighting, Passed) for sighting in heard))
    server.send("TD")
    return server


@pytest.mark.parametrize(
    ("protocol", "cut"), [("codes", "missing"), ("codes", "late"), ("lines", "late"), ("pattern", "late")]
)
def test_a_key_waits_behind_a_scan_whose_terminator_is_missing_or_late(serve, protocol, cut):
    message = encoder(protocol).encode("5C")
    scan = message.rstrip(b"\r\n\x03")
    with Simulator(protocol) as device:
        end = message[len(scan) :] if cut == "late" else b""
        server = scanned_then_stood(serve, device, scan, lambda stand: device.write(end))
        server.send("2S")
        [round] = rounds(server)
    assert (round["boxes"][0]["hands"][0]["cards"], round["boxes"][0]["net"]) == (["TS", "4H", "5C"], "10.00")


def test_a_card_whose_end_comes_after_the_key_stopped_waiting_leaves_a_doubt(serve):
    message = encoder("pattern").encode("5C")
    with Simulator("pattern") as device:
        server = scanned_then_stood(
            serve, device, message[:4], lambda stand: (stand.result(60), device.write(message[4:]))
        )
        assert "out_of_order" in [doubt["kind"] for doubt in rounds(server)[0]["doubts"]]
