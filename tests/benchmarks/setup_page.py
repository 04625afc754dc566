"""How long the setup page keeps a technician waiting, and what it leaves in the serving process."""

import json
import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from calibration.training.designs import own_design
from tests.service import Service
from tests.setup.scenes import a_suit_in_order, as_jpeg, pictures, scene


def megabytes(service):
    status = Path(f"/proc/{service.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1024


def post(service, path, content):
    headers = {"Content-Type": "application/octet-stream"}
    answer = service.client.post(f"/api/tables/1/setup/{path}", content=content, headers=headers, timeout=600)
    return answer.raise_for_status().json()


def calibrate(service, empty, laid):
    felt, found = post(service, "felt", empty)["felt"], post(service, "table", laid)
    areas = found["areas"]
    layout = {"frame": found["frame"], "dealer": areas.pop("0"), "boxes": areas, "felt": felt}
    service.client.put("/api/tables/1/setup/layout", json=layout).raise_for_status()
    return f"{len(areas)} boxes at 1080p"


def teach(service, *suits):
    cards = [card for suit in suits for card in post(service, "deck/cards", suit)["cards"]]
    lesson = post(service, "deck/lesson", json.dumps({"cards": cards}))
    return f"stock {lesson['before']}, adapted {lesson['after']}"


def main():
    table = pictures(scene(size=(1920, 1080), boxes=7, tilt=20))
    dutch = [a_suit_in_order(suit, replace(own_design(), letters="ABVH")) for suit in "SHDC"]
    with tempfile.TemporaryDirectory() as data, Service(data) as service:
        assert service.started(), service.output
        print(f"serving process at rest: {megabytes(service)} MB")
        for task, shown in ((calibrate, table), (teach, dutch)):
            files, began = list(map(as_jpeg, shown)), time.monotonic()
            outcome = task(service, *files)
            seconds = time.monotonic() - began
            print(f"{task.__name__}: {seconds:.1f} s, serving process {megabytes(service)} MB; {outcome}")


if __name__ == "__main__":
    main()
