import json
from pathlib import Path

import cv2
import numpy as np

from assistant.readers.table_camera.layout import Layout
from assistant.review.files import ReplayJob
from tests.waiting import eventually

CLIPS = Path(__file__).parents[3] / "fixtures/clips"
LAYOUT = CLIPS / "table.layout.toml"


def test_a_clip_replays_to_its_round_and_to_an_annotated_video(tmp_path):
    job = ReplayJob(
        CLIPS / "table.mp4", keys=CLIPS / "table.keys", layout=LAYOUT, annotate=tmp_path / "seen.mp4"
    )
    (round,) = job.run().rounds()
    expected = json.loads((CLIPS / "table.expected.jsonl").read_text())
    assert (round["status"], round["alerts"], round["dealer"]["cards"]) == ("settled", [], ["6D", "TH", "3S"])
    for box, wanted in zip(round["boxes"], expected["boxes"], strict=True):
        assert [hand["cards"] for hand in box["hands"]] == [hand["cards"] for hand in wanted["hands"]]
        assert box["net"] == wanted["net"]
    frames = [cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT) for path in (job.file, job.annotate)]
    assert frames[0] == frames[1] > 100


def test_a_live_camera_deals_to_its_table_and_shows_only_the_felt(serve):
    table = serve(table_camera=str(CLIPS / "table.mp4"), layout=LAYOUT).table
    eventually(lambda: table.view["round"])
    jpeg = eventually(table.readers["table-camera"].snapshot)
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
    mask = Layout.load(LAYOUT).scaled(*picture.shape[::-1]).mask()
    assert picture[mask == 0].mean() < 1 < picture[mask > 0].mean()
