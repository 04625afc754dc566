"""A running table, told what a table camera would have seen of cards and stacks."""

from dataclasses import replace

import cv2
import numpy as np

from assistant.follow.table.follower import TableFollower
from assistant.readers.table_camera.sightings import StacksSeen
from tests.follow.felt import FRAME, WatchedTable
from tests.web.table.display.scenes import Silent


class LiveFelt(WatchedTable):
    """Boxes 1 and 2 are staked. A spot's picture is 100 pixels wide, and 100 more for each stack."""

    def __init__(self, table):
        super().__init__()
        self.live = table
        table.attach("table-camera", Silent(), TableFollower())
        self.spots = {box: StacksSeen(box, clear=True) for box in (1, 2)}
        self.look(first=True)
        for box in self.spots:
            self.chips(box, "player", 1)

    def see(self, kind, cards, clear, unobstructed, first, spots):
        self.at += FRAME
        pictured = tuple(replace(spot, picture=picture(spot.stacks)) for spot in spots)
        self.live.report("table-camera", kind(self.at, cards, clear, unobstructed, first, pictured))


def picture(stacks):
    return cv2.imencode(".jpg", np.full((60, 100 * (stacks + 1), 3), 90, np.uint8))[1].tobytes()
