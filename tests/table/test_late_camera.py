"""A live table, whose shoe camera is behind a real RTSP server."""

import time

import pytest

from assistant.cards import Card
from assistant.config import TableConfig
from assistant.readers.sightings import PassBegan, Passed, SeenUpTo
from assistant.store.journal.journal import Journal
from assistant.table import ordering
from assistant.table.commands import Command
from assistant.table.equipment import equip
from assistant.table.live import LiveTable
from calibration.footage.shoe import film
from tests.readers.shoe_camera.test_shoe_passes import RIG, dealt
from tests.readers.video.rtsp import encode
from tests.waiting import eventually
from tests.web.table.display.croupier import Croupier

STAND_AT = 3.6  # Just after the box has drawn its third card.
END = 5.0


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    """If the Stand overtakes the 5, the dealer makes 21 with it."""
    pulls = [*dealt("TS 6D 4H 5C", start=1.2), *dealt("TD 2S", start=3.9)]
    images = (frame.image for frame in film(RIG, pulls, end=END + 20))
    return encode(tmp_path_factory.mktemp("footage") / "shoe.mp4", images, round(RIG.fps), 1)


@pytest.fixture
def deal(rtsp_camera, footage, tmp_path):
    def deal(delay, mishap=lambda link: None, earlier=lambda link, camera: None, measured=True):
        link = rtsp_camera(footage, lead_in=1)
        link.delay = delay
        settings = {"source": link.address, "delay": delay if measured else None}
        table = LiveTable(TableConfig(shoe_camera=settings), tmp_path)
        try:
            equip(table)
            camera = table.readers["shoe-camera"]
            eventually(
                lambda: camera.health.state == "ok" if measured else "not known" in camera.health.detail
            )
            earlier(link, camera)
            table.submit(Command("bet", "bet 1 10")).result(60)
            began = link.sender.play()
            time.sleep(max(began + STAND_AT - 1 - time.monotonic(), 0))
            mishap(link)
            time.sleep(max(began + STAND_AT - time.monotonic(), 0))
            table.submit(Command("stand", "stand"), began + STAND_AT)
            unknown_delay = 0 if measured else delay  # It is still in the frames' times.
            eventually(lambda: camera.last_frame_at > began + END + unknown_delay)
        finally:
            table.stop()
        with Journal(table.journal_path, readonly=True) as journal:
            [report] = journal.final_results()
            lines = [entry.text for entry in journal.entries() if entry.kind == "input"]
        return report, [line for line in lines if len(line) == 2]

    return deal


def test_a_stand_does_not_overtake_a_card_on_a_camera_that_is_a_second_behind(deal):
    report, _ = deal(delay=1.0)
    [box] = report["boxes"]
    assert (box["hands"][0]["cards"], box["net"]) == (["TS", "4H", "5C"], "10.00")


def test_a_stream_that_was_held_loses_no_card_and_a_key_pressed_meanwhile_is_a_doubt(deal):
    report, cards = deal(delay=0.0, mishap=lambda link: link.hold(2.5))
    assert cards == ["TS", "6D", "4H", "5C", "TD", "2S"]
    assert "out_of_order" in [doubt["kind"] for doubt in report["doubts"]]


def test_a_stand_that_cannot_wait_for_a_held_stream_leaves_the_round_in_doubt(deal):
    report, _ = deal(delay=0.0, mishap=lambda link: link.hold(4.0))
    assert "out_of_order" in [doubt["kind"] for doubt in report["doubts"]]


def test_a_stand_that_overtakes_a_card_on_a_camera_whose_delay_was_never_measured_is_a_doubt(deal):
    report, _ = deal(delay=1.0, measured=False)
    assert "out_of_order" in [doubt["kind"] for doubt in report["doubts"]]


def test_a_delay_that_shrank_before_the_round_leaves_a_card_close_to_a_key_in_doubt(deal):
    def shrink(link, camera):
        time.sleep(1)
        link.delay, until = 0.0, time.monotonic() + 2
        eventually(lambda: camera.last_frame_at > until)
        assert camera.health.problem == "delayed"

    report, _ = deal(delay=1.0, earlier=shrink)
    assert "out_of_order" in [doubt["kind"] for doubt in report["doubts"]]


def test_a_key_that_the_page_held_behind_another_still_goes_before_a_later_card(serve, page, monkeypatch):
    monkeypatch.setattr(ordering, "LONGEST_WAIT", 600)
    served = serve()
    table = served.table
    served.send("bet 1 10", "bet 2 10", "TS TH 7D 8C 9D")
    croupier = Croupier(page, served.url, table).arrive()
    table.report("shoe-camera", SeenUpTo(time.monotonic() - 1, 1.0))
    page.evaluate("import('/static/table/commands.js').then(({ send }) => ['stand 1', 'stand 2'].map(send))")
    time.sleep(0.5)
    table.report("shoe-camera", PassBegan(began := time.monotonic(), 1))
    time.sleep(0.5)
    table.report("shoe-camera", SeenUpTo(began + 0.5, 1.0))
    eventually(lambda: page.title() and not page.locator("body.is-sending").count())
    table.report("shoe-camera", Passed(began + 0.5, 1, Card.parse("KH")))
    eventually(lambda: table.view["phase"] == "settled")
    croupier.catch_up()
    assert croupier.orders() == {1: "PAY €10", 2: "PAY €10"}


def test_a_stand_that_a_card_overtook_on_its_way_to_the_server_leaves_the_round_in_doubt(serve, page):
    served, held = serve(), []
    table = served.table
    served.send("bet 1 10", "TS TD 2H")
    page.route("**/commands", lambda route: held.append(route))
    Croupier(page, served.url, table).arrive()
    page.evaluate("import('/static/table/commands.js').then(({ send }) => send('stand'))")
    eventually(lambda: page.title() and held)
    time.sleep(0.5)
    table.report("shoe", Passed(time.monotonic(), 1, Card.parse("5C")))
    held[0].continue_()
    eventually(lambda: page.title() and not page.locator("body.is-sending").count())
    table.report("shoe", Passed(time.monotonic(), 2, Card.parse("KC")))
    eventually(lambda: table.view["phase"] == "settled")
    with Journal(table.journal_path, readonly=True) as journal:
        [report] = journal.final_results()
    assert [doubt["kind"] for doubt in report["doubts"]] == ["out_of_order"]


@pytest.mark.parametrize("meanwhile", ["", "bet 1 10"], ids=["same round", "next round"])
@pytest.mark.parametrize("reloads", [False, True])
def test_a_stand_that_never_reached_the_server_leaves_its_round_in_doubt(serve, page, meanwhile, reloads):
    served, lost = serve(), []
    served.send("bet 1 10", "TS 7D 8H")
    page.route("**/commands", lambda route: (lost.append(route), route.abort()))
    croupier = Croupier(page, served.url, served.table).arrive()
    page.evaluate("import('/static/table/commands.js').then(({ send }) => send('stand'))")
    eventually(lambda: page.title() and lost and not page.locator("body.is-sending").count())
    served.table.report("shoe", Passed(time.monotonic(), 1, Card.parse("KC")))  # The dealer's.
    eventually(lambda: served.table.view["phase"] == "settled")
    served.send(*filter(None, [meanwhile]))
    if reloads:
        croupier.arrive()
    page.unroute("**/commands")
    with Journal(served.table.journal_path, readonly=True) as journal:
        eventually(lambda: page.title() and journal.results(1)[0]["doubts"])
        assert [doubt["kind"] for doubt in journal.results(1)[0]["doubts"]] == ["out_of_order"]
        assert not [entry for entry in journal.entries() if entry.text.startswith("stand")]
