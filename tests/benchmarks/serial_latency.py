"""From a card's last byte on a pty to the croupier's page having drawn it, with the journal's flush between.

The real server runs in its own process, on the disk of the current folder, and Chromium has the table open.
The page notes the clock when its document changes; the screen's own refresh comes after that.
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import httpx
from playwright.sync_api import sync_playwright

from assistant.readers.serial import flood
from assistant.readers.serial.decoders.framing import card_or_none
from assistant.readers.serial.simulator import Simulator
from assistant.rulesfile import load_rules
from assistant.table.simulation import Simulation

CARDS, MOST_SECONDS, TARGET_MS = 500, 70, 50
PAUSE_SECONDS = 0.04  # Lets the browser paint, as it would between two cards of the quickest dealer.

NOTE_CHANGES = """() => {
  new MutationObserver(() => window.noted?.(performance.timeOrigin + performance.now()))
    .observe(document.body, { attributeFilter: ["data-seq"] });
}"""
AWAIT_CHANGE = "() => { window.changed = new Promise((resolve) => (window.noted = resolve)); }"


def play(device, page, client):
    simulation = Simulation(load_rules("montmartre"), seed=1, boxes=7)
    delays, deadline = [], time.monotonic() + MOST_SECONDS
    while len(delays) < CARDS and time.monotonic() < deadline:
        for line in simulation.round():
            if not card_or_none(line):
                client.post("commands", json={"id": uuid4().hex, "line": line}).raise_for_status()
                continue
            seq = client.get("view").json()["seq"]
            page.locator(f'body[data-seq="{seq}"]').wait_for()
            page.evaluate(AWAIT_CHANGE)
            time.sleep(PAUSE_SECONDS)
            sent = time.time()
            device.send(line)
            time.sleep(PAUSE_SECONDS)  # Asking the page at once would compete with what is measured.
            delays.append(page.evaluate("() => window.changed") - sent * 1000)
        [played] = client.get("rounds", params={"limit": 1}).json()["rounds"]
        assert played["boxes"] == simulation.truth["boxes"]
    return delays


def main():
    command = Path(sys.executable).with_name("dealer-assistant")
    with tempfile.TemporaryDirectory(dir=".") as data, Simulator() as device, sync_playwright() as playwright:
        flags = ["--data", data, "--port", "0", "--shoe", device.settings.port, "--protocol", "lines"]
        with subprocess.Popen([command, "serve", *flags], stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://[\w.:]+", server.stdout.readline())[0]
                assert device.wait_for_host()
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=["--disable-gpu"]
                )
                page = browser.new_page(viewport={"width": 1024, "height": 600})
                page.goto(f"{url}/table/1")
                page.evaluate(NOTE_CHANGES)
                with httpx.Client(base_url=f"{url}/api/tables/1/", trust_env=False) as client:
                    delays = play(device, page, client)
            finally:
                server.terminate()
    p99 = statistics.quantiles(delays, n=100, method="inclusive")[98]
    print(
        f"{len(delays)} cards at seven boxes, last byte to page: median {statistics.median(delays):.1f} ms,"
    )
    print(f"p99 {p99:.1f} ms (target {TARGET_MS}), slowest {max(delays):.1f} ms")
    sys.exit(p99 > TARGET_MS)


if __name__ == "__main__":
    flood.BURST = float("inf")  # This deals far quicker than any shoe may.
    main()
