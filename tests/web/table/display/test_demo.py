"""The demo's own controls. A still picture stands in for its clip, which tests/demo plays."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.demo.croupier import DemoCroupier
from assistant.demo.visitor import VisitorTable
from tests import loopback
from tests.web.table.display.croupier import Croupier
from tests.web.table.display.scenes import Silent


class StillCamera(Silent):
    def snapshot(self):
        return cv2.imencode(".jpg", np.zeros((90, 160, 3), np.uint8))[1].tobytes()


class Show(DemoCroupier):
    def work(self):
        self.table.attach("table-camera", StillCamera())
        try:
            self.pause(3600)
        finally:
            self.table.detach("table-camera")


@pytest.fixture
def visitor(serve, page):
    served = serve()
    visitor_table = VisitorTable(served.table, Show)
    served.app.include_router(visitor_table.router)
    visitor_table.watch()
    page.set_viewport_size({"width": 1600, "height": 900})
    yield Croupier(page, served.url, served.table).arrive()
    visitor_table.stop()


def test_a_visitor_watches_the_camera_deals_a_round_and_hands_the_table_back(visitor, page):
    picture = page.locator("#camera")
    expect(picture).to_have_js_property("naturalWidth", 160)
    expect(picture).to_be_in_viewport(ratio=1)
    visitor.touch("Deal a round yourself")
    expect(page.get_by_text("Touch a box to stake on it")).to_be_visible()
    expect(picture).to_be_hidden()
    visitor.touch(visitor.spot(4))
    visitor.touch("25")
    visitor.touch("Draw a card")
    expect(visitor.box(4).locator(".card")).to_have_count(1)
    visitor.touch("Watch")
    expect(picture).to_be_visible()


@pytest.mark.parametrize(
    "left", ["TS 9H", "TS 9H KD;stand;TC", "TS 9H KD;stand;TC 4D"], ids=["dealing", "paid", "spare"]
)
def test_a_visitor_gets_a_clear_table_whatever_the_clip_had_dealt(visitor, page, left):
    visitor.happens("bet 2 25", *left.split(";"))
    visitor.touch("Deal a round yourself")
    expect(page.locator(".hint")).to_have_text("Touch a box to stake on it")
    expect(page.locator(".felt .card, .felt .slip, .order, #attention :is(.note, .question)")).to_have_count(
        0
    )
    expect(page.get_by_role("button", name="Draw a card")).to_be_disabled()
    refusal = loopback.post(f"{visitor.url}/api/tables/1/demo", json={"action": "card"})
    assert (refusal.status_code, visitor.view["spare"]) == (409, [])


def test_a_visitor_is_told_what_to_press_in_each_round(visitor, page):
    hint = page.locator(".hint")
    visitor.touch("Deal a round yourself")
    expect(hint).to_be_visible()
    visitor.happens("bet 4 10")
    for _ in range(2):
        expect(hint).to_have_text("Press “Draw a card”")
        visitor.happens("TS 9H KD")
        expect(hint).to_have_text("Press “Draw a card” or “Stand”")
        visitor.touch("Stand")
        visitor.happens("TC")
        expect(hint).to_have_text("For another round, press “Next round”")
        expect(page.get_by_role("button", name="Draw a card")).to_be_disabled()
        visitor.touch("Next round")
    visitor.touch("Watch")
    expect(page.locator("#camera")).to_be_visible()
    rounds = loopback.get(f"{visitor.url}/api/tables/1/rounds").json()["rounds"]
    assert [round["status"] for round in rounds[:2]] == ["settled", "settled"]
