"""A live table camera, fed 1080p footage with sensor noise and flicker at a camera's pace. It needs ffmpeg.

latency: from the dealer letting go of a card to the card being in the display's page, on MJPG at 30 fps.
resources: CPU and memory of a whole `serve`, on H.264 at 25 fps, on MJPG, and with recording on.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.request import urlopen

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from assistant.config import Config, TableConfig
from assistant.game import PRESETS
from assistant.house import House
from assistant.table.simulation import Simulation
from assistant.web.app import create_app
from assistant.web.server import serving
from calibration.footage.table_chips import ChipDealer, Plan
from calibration.footage.table_clips import encode
from calibration.footage.table_film import Film
from calibration.footage.table_manner import Manner
from calibration.footage.table_rounds import Stage
from calibration.footage.table_scene import Scene
from calibration.training.designs import own_design
from tests.waiting import eventually

FOLDER = Path("build/table-live").absolute()
LAYOUT = FOLDER / "layout.toml"
CODECS = {
    "mjpg.avi": "-c:v mjpeg -q:v 5 -pix_fmt yuvj422p",  # As USB cameras send it.
    "h264.mp4": "-c:v libx264 -preset veryfast -b:v 4M -pix_fmt yuv420p",
}
LEAD_IN_SECONDS = 4
MEASURED_SECONDS = 15
PATIENCE_SECONDS = 20

NOTE_FIRST_SIGHT = """
window.firstSeen = {};
new MutationObserver(() => {
  for (const card of document.querySelectorAll(".card[data-suit]"))
    window.firstSeen[card.textContent.replace("10", "T") + card.dataset.suit] ??= Date.now() / 1000;
}).observe(document, { childList: true, subtree: true });
"""


def footage(name, fps):
    """The clip, rendered once, and when each card was let go. It has one deck, so no face comes twice."""
    rules, scene = replace(PRESETS["montmartre"], decks=1, max_hands=2), Scene(own_design(), spots=True)
    players, dealer = (
        Simulation(rules, seed=1, boxes=5, placed=True),
        ChipDealer(scene, Manner(fps, 0.8), Random(1), 0.5, [Plan()] * 2),
    )
    rounds, stage = [players.round() for _ in range(2)], Stage(dealer, rules)
    moments = [*dealer.wait(LEAD_IN_SECONDS), *(moment for lines in rounds for moment in stage.round(lines))]
    if not (FOLDER / name).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        replace(scene.layout(), index_height=15).save(LAYOUT)
        frames = map(Film(scene, noise=4, flicker=0.03).frame, moments)
        encode(frames, scene.size, fps, CODECS[name], FOLDER / f"new-{name}")
        (FOLDER / f"new-{name}").replace(FOLDER / name)
    faces = [line[:2] for lines in rounds for line in lines if "@" in line]
    return FOLDER / name, dict(zip(faces, dealer.released, strict=True))


def latency():
    clip, released = footage("mjpg.avi", 30)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(NOTE_FIRST_SIGHT)
        config = Config(data=data, port=0, tables=[TableConfig(table_camera=str(clip), layout=LAYOUT)])
        with House(config) as house, serving(create_app(house), house) as url:
            page.goto(f"{url}/table/1")
            camera = house.tables["1"].readers["table-camera"]
            began = eventually(lambda: camera.origin)
            due = began + camera.duration
            while camera.health.problem != "ended" and time.monotonic() < due + PATIENCE_SECONDS:
                time.sleep(0.25)
            page.wait_for_timeout(1000)
            health, seen = camera.health, page.evaluate("window.firstSeen")
    began += time.time() - time.monotonic()
    pace = f"read to its end {health.at - due:.2f} s late" if health.problem == "ended" else "DID NOT KEEP UP"
    delays = [1000 * (seen[face] - began - at) for face, at in released.items() if face in seen]
    print(f"MJPG: {len(delays)} of {len(released)} cards shown; {pace}")
    least, p50, p95, most = np.percentile(delays or [np.nan], [0, 50, 95, 100])
    print(f"let go to displayed, ms: least {least:.0f}, p50 {p50:.0f}, p95 {p95:.0f}, most {most:.0f}")


def resources():
    for name, fps, record in (("h264.mp4", 25, False), ("mjpg.avi", 30, False), ("h264.mp4", 25, True)):
        clip, _ = footage(name, fps)
        with tempfile.TemporaryDirectory() as data:
            config = Path(data, "config.toml")
            table = f'table_camera = "{clip}"\nlayout = "{LAYOUT}"\nrecord = {str(record).lower()}'
            config.write_text(f'data = "{data}"\n[[tables]]\n{table}\n')
            command = [
                Path(sys.executable).with_name("dealer-assistant"),
                "serve",
                "--port=0",
                f"--config={config}",
            ]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
                try:
                    url = server.stdout.readline().split()[-1].decode()
                    eventually(psutil.Process(server.pid).children)
                    time.sleep(LEAD_IN_SECONDS + 2)
                    cores, size = usage(psutil.Process(server.pid))
                    state, entries = progress(url)
                finally:
                    server.terminate()
        print(f"{name} at {fps} fps, recording {'on' if record else 'off'}: {cores:.2f} cores, {size:.0f} MB")
        print(f"  the camera's state was then {state!r}, with {entries} entries in the journal", flush=True)


def progress(url):
    """A camera that has stopped, or fallen behind, is cheap too."""
    with urlopen(f"{url}/metrics") as response:
        metrics = response.read().decode()
    state = re.search(r'^dealer_reader_state.*state="(\w+)"', metrics, re.MULTILINE)[1]
    return state, re.search(r"^dealer_journal_entries_total.* (\d+)", metrics, re.MULTILINE)[1]


def usage(server):
    """Cores used, and the peak of the resident memory, by the server and its camera's process together."""
    family = [server, *server.children(recursive=True)]
    began, used, peak = time.monotonic(), sum(sum(each.cpu_times()[:2]) for each in family), 0
    while time.monotonic() < began + MEASURED_SECONDS:
        time.sleep(0.25)
        peak = max(peak, sum(each.memory_info().rss for each in family))
    return (sum(sum(each.cpu_times()[:2]) for each in family) - used) / (time.monotonic() - began), peak / 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["latency", "resources"])
    part = parser.parse_args().part
    for measure in (latency, resources):
        if part in (None, measure.__name__):
            measure()
