import time

from assistant.cards import Card
from assistant.demo.footage import Clip
from assistant.follow.shoe import ShoeFollower
from assistant.readers.sightings import Passed
from assistant.readers.video.process import Camera
from tests import loopback
from tests.readers.video.clips import ShadeWatcher, number_of, write_clip
from tests.waiting import eventually

CARDS = {4: "TS", 5: "9H", 6: "KD", 8: "TC", 13: "9S", 14: "8H", 15: "9D", 17: "AC"}  # By frame, at 30 fps.
KEYS = "0.12 bet 1 10\n0.22 stand\n0.42 bet 2 25\n0.52 stand\n"


class SlowWatcher(ShadeWatcher):
    """Stalls on the first frame for longer than the clip lasts, and then catches up at once."""

    def see(self, frame, at):
        number = number_of(frame)
        time.sleep(1.5 * (number == 0))
        return [Passed(at, number, Card.parse(CARDS[number]))] if number in CARDS else []

    def finish(self, at):
        return []


def test_scripted_keys_keep_their_places_among_the_cards_when_the_clip_is_read_late(serve, tmp_path):
    served = serve()
    (tmp_path / "clip.keys").write_text(KEYS)
    camera = Camera(str(write_clip(tmp_path / "clip.avi", frames=20)), SlowWatcher, name="shoe-camera")
    clip = Clip(served.table, camera, ShoeFollower(), tmp_path / "clip.keys")
    clip.start()
    try:
        eventually(lambda: served.table.view["readers"].get("shoe-camera", {}).get("problem") == "ended")
        served.send("dealer Ana")  # Its answer comes after the last card.
    finally:
        clip.stop()
    rounds = loopback.get(f"{served.url}/api/tables/1/rounds").json()["rounds"]
    assert [[(box["box"], box["net"]) for box in round["boxes"]] for round in rounds] == [
        [(1, "10.00")],
        [(2, "-25.00")],
    ]
    assert [round["alerts"] for round in rounds] == [[], []]
