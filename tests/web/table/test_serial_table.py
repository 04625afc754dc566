import pytest

from assistant.readers.serial.settings import PROTOCOLS
from assistant.readers.serial.simulator import Simulator
from tests import loopback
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
