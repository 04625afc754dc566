import os
import signal
from pathlib import Path

import pytest

from assistant.setup import session
from tests.readers.recognition.felt import felt
from tests.service import Service
from tests.setup.scenes import as_jpeg
from tests.waiting import eventually
from tests.web.setup.technician import call, show

DRAWN = {
    "frame": [480, 360],
    "dealer": [[100, 10], [380, 10], [380, 100], [100, 100]],
    "boxes": {"1": [[100, 200], [380, 200], [380, 340], [100, 340]]},
}


def test_a_camera_with_no_layout_is_opened_for_the_page_and_released_after_it(serve, camera, monkeypatch):
    served = serve(table_camera=camera.address)
    assert not camera.viewers
    show(served, camera, felt())
    assert camera.viewers
    monkeypatch.setattr(session, "CAMERA_IDLE_SECONDS", 0)
    eventually(lambda: not camera.viewers)


def test_a_worker_that_died_is_replaced_and_an_idle_one_is_dismissed(serve, monkeypatch):
    served = serve()

    def look():
        return call(served, "POST", "/felt", content=as_jpeg(felt()))

    assert look().is_success
    worker = served.house.setups["1"].worker
    os.kill(worker.pid, signal.SIGKILL)
    assert "stopped before it had finished" in look().json()["detail"]
    assert look().is_success
    process = Path(f"/proc/{worker.pid}")
    monkeypatch.setattr(session, "WORKER_IDLE_SECONDS", 0)
    eventually(lambda: not process.exists())


def test_the_serving_process_never_loads_the_recogniser(tmp_path):
    with Service(tmp_path) as service:
        assert service.started()
        assert service.client.post("/api/tables/1/setup/table", content=as_jpeg(felt())).is_success
        assert service.client.put("/api/tables/1/setup/layout", json=DRAWN).is_success
        assert "onnxruntime" not in Path(f"/proc/{service.process.pid}/maps").read_text()


def test_no_layout_is_saved_in_mid_round(serve):
    served = serve()
    served.send("bet 1 10", "TS 9H")
    assert call(served, "PUT", "/layout", json=DRAWN).status_code == 409
    assert call(served, "GET", "/layout").json() is None
    served.send("KD", "stand", "TC")
    assert call(served, "PUT", "/layout", json=DRAWN).is_success
    assert call(served, "GET", "/layout").json()["areas"] == {"0": DRAWN["dealer"], **DRAWN["boxes"]}


def test_a_layout_that_cannot_be_written_says_so(serve, tmp_path):
    answer = call(serve(layout=tmp_path / "gone" / "layout.toml"), "PUT", "/layout", json=DRAWN)
    assert (answer.status_code, "cannot be written" in answer.text) == (507, True)


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        (
            "PUT",
            "/layout",
            DRAWN | {"boxes": {"1": DRAWN["dealer"]}},
            "box 1 lies on top of the dealer's area",
        ),
        ("PUT", "/deck", {"lesson": "0" * 64}, "learn the deck again"),
        ("POST", "/deck/lesson", {"cards": [{"name": "1X", "picture": ""}]}, "'1X' is not a card"),
        ("POST", "/deck/lesson", {"cards": [{"name": "AS", "picture": ""}] * 209}, "up to 208 cards"),
        ("GET", "/picture?camera=table-camera", None, "no table camera"),
    ],
)
def test_a_refusal_names_its_cause(serve, method, path, body, cause):
    answer = call(serve(), method, path, json=body)
    assert answer.is_client_error
    assert cause in answer.json()["detail"]


def test_a_refusal_keeps_its_cause_on_its_way_back_from_the_worker(serve):
    answer = call(serve(), "POST", "/felt?name=felt.jpg", content=b"\xff\xd8 and no more")
    assert (answer.status_code, answer.json()["cause"]) == (422, "not_a_picture")
