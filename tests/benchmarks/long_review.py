"""A long file is uploaded and reviewed. Is memory flat, and does a live table still show a key at once?

The file is the demo's 1080p clip, over and over. Table 1 is keyed in Chromium, table 2 has a live table
camera that plays the same file, and the review's page asks for its rounds throughout. Memory is that of the
server and the review's process. The live camera's process is given apart.
"""

import argparse
import shutil
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from assistant.config import ReviewSettings
from assistant.demo.footage import FOOTAGE
from tests.service import Service
from tests.waiting import eventually

CLIP, LAYOUT = FOOTAGE / "table.mp4", FOOTAGE / "table.layout.toml"
DEALERS = [["6S", "TC", "2D"], ["AC", "KS"], ["5H", "9C", "JD"]]  # In the clip's three rounds.
API = "/api/pit/reviews"
PIECE = 2 << 20  # As the page sends them.
MOST_MEGABYTES, MOST_MILLISECONDS, FLAT_WITHIN = 500, 100, 0.05

# From the key's own time stamp to the frame after the table's answer is in the page.
TIME_KEYS = """
window.delays = [];
addEventListener("keydown", ({ timeStamp }) => (window.pressed = timeStamp), true);
new MutationObserver(() => {
  const { pressed } = window;
  if (!pressed || document.body.dataset.seq === window.seq) return;
  window.pressed = null;
  requestAnimationFrame(() => window.delays.push(performance.now() - pressed));
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-seq"] });
"""


def repeated(target, minutes):
    """Gives the number of times that the clip is in it."""
    with av.open(str(CLIP)) as source, av.open(str(target), "w") as output:
        video = source.streams.video[0]
        copy = output.add_stream_from_template(video)
        laps = max(1, round(60 * minutes / (video.duration * video.time_base)))
        for lap in range(laps):
            source.seek(0)
            for packet in filter(lambda packet: packet.size, source.demux(video)):
                packet.pts, packet.dts = (at + lap * video.duration for at in (packet.pts, packet.dts))
                packet.stream = copy
                output.mux(packet)
    return laps


def begin_review(client, file):
    uploads = [{"name": file.name, "size": file.stat().st_size}]
    review = f"{API}/{client.post(API, json={'uploads': uploads}).raise_for_status().json()['id']}"
    with file.open("rb") as content:
        while piece := content.read(PIECE):
            address = f"{review}/files/0?offset={content.tell() - len(piece)}"
            client.put(address, content=piece, headers={"Content-Type": "video/mp4"}).raise_for_status()
    client.post(f"{review}/prepare", json={"camera": "table:2"}).raise_for_status()
    eventually(lambda: time.sleep(0.5) or client.get(review).json()["state"] == "ready", patience=1800)
    settings = client.get(f"{review}/settings").json()
    boxes = settings["layout"]["areas"]
    areas = {
        "frame": settings["frame"],
        "dealer": boxes.pop("0"),
        "boxes": boxes,
        "spots": settings["layout"]["spots"],
    }
    now = time.strftime("%Y-%m-%dT%H:%M:%S")
    start = {"areas": areas, "rules": "montmartre", "table": "2", "start": now}
    client.post(f"{review}/start", json=start).raise_for_status()
    return review


def megabytes(*processes):
    """Resident memory. A library that several of them have loaded is in memory once."""
    sizes = Counter()
    for process in processes:
        sizes |= {
            (m.path if m.path.startswith("/") else (process, m.path)): m.rss for m in process.memory_maps()
        }
    return sizes.total() / 1e6


def follow(service, review):
    """As the review's page does. Gives samples of memory: in all, the server, the review, the live camera."""
    server, samples, rounds = psutil.Process(service.process.pid), [], 0
    while (state := service.client.get(review).json())["state"] in ("queued", "running"):
        if state["rounds"] != rounds:
            rounds = state["rounds"]
            service.client.get(f"{review}/rounds").raise_for_status()
        with suppress(psutil.NoSuchProcess):
            ours = [child for child in server.children() if "review.queue" in " ".join(child.cmdline())]
            cameras = [child for child in server.children() if child not in ours]
            apart = [sum(each.memory_info().rss for each in some) / 1e6 for some in ([server], ours, cameras)]
            samples.append([megabytes(server, *ours), *apart])
        time.sleep(1.5)
    return samples


def press_stand(service, page):
    for line in ("bet 1 10", "TS 9H 7D"):
        service.send(line).raise_for_status()
    seq = str(service.client.get("/api/tables/1/view").json()["seq"])
    page.wait_for_function("(seq) => document.body.dataset.seq === seq && (window.seq = seq)", arg=seq)
    page.wait_for_timeout(900)
    page.keyboard.press("NumpadEnter")
    page.wait_for_function("() => !window.pressed", polling=200)
    for line in ("TC", "shuffle", "burn none"):
        service.send(line).raise_for_status()


def main(minutes, live_camera, niceness):
    with TemporaryDirectory() as folder, sync_playwright() as playwright, ThreadPoolExecutor() as pool:
        file, config = Path(folder, "night.mp4"), Path(folder, "house.toml")
        laps = repeated(file, minutes)
        camera = f'table_camera = "{file}"\n' * live_camera
        tables = f'[[tables]]\nid = "1"\n[[tables]]\nid = "2"\nlayout = "{LAYOUT}"\n{camera}'
        config.write_text(f"[reviews]\nniceness = {niceness}\n{tables}")
        with Service(Path(folder, "data"), "--config", config) as service:
            assert service.started(), service.output
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.add_init_script(TIME_KEYS)
            page.goto(f"{service.url}/table/1")
            review, began = begin_review(service.client, file), time.monotonic()
            following = pool.submit(follow, service, review)
            while not following.done():
                press_stand(service, page)
            took, delays = time.monotonic() - began, page.evaluate("window.delays")
            state, found = (
                service.client.get(review).json(),
                service.client.get(f"{review}/rounds").json()["rounds"],
            )
            felts = [
                service.client.get(f"{review}/rounds/{n}").json()["felt"] for n in range(1, len(found) + 1)
            ]

    dealers = [[card["face"] for card in felt["dealer"]["cards"]] for felt in felts]
    right = sum(got == wanted for got, wanted in zip(dealers, DEALERS * laps, strict=False))
    certain = sum(round["label"] == "certain" for round in found)
    print(f"{state['duration'] / 60:.0f} minutes in {took / 60:.1f}: {state['state']}")
    print(f"{len(found)} rounds of {3 * laps}: {certain} certain, {right} with the dealer's cards right")
    samples = np.array(following.result())
    quarters = [part[:, 0].max() for part in np.array_split(samples, 4)]
    print("Peak memory of the server and the review, by quarter, MB:", *(f"{size:.0f}" for size in quarters))
    print("Each alone: server {:.0f}, review {:.0f}, live camera {:.0f}".format(*samples.max(axis=0)[1:]))
    p50, p95, most = np.percentile(delays, [50, 95, 100])
    print(f"Key to screen over {len(delays)} keys, ms: p50 {p50:.0f}, p95 {p95:.0f}, most {most:.0f}")
    aims = {
        "every round": state["state"] == "done" and right == len(found) == 3 * laps,
        "memory": max(quarters) < MOST_MEGABYTES,
        "flat memory": quarters[3] < (1 + FLAT_WITHIN) * quarters[1],
        "keys": p95 <= MOST_MILLISECONDS,
    }
    if missed := [name for name, is_met in aims.items() if not is_met]:
        sys.exit(f"MISSED: {', '.join(missed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=120, help="the file's length")
    parser.add_argument("--no-live-camera", action="store_true", help="leave table 2 without its camera")
    parser.add_argument("--niceness", type=int, default=ReviewSettings().niceness, help="the review's")
    arguments = parser.parse_args()
    main(arguments.minutes, not arguments.no_live_camera, arguments.niceness)
