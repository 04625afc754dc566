"""The demo's own controls. A still picture stands in for its clip, which tests/demo plays."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.demo.croupier import DemoCroupier
from assistant.demo.visitor import VisitorTable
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
