"""Checks the installed wheel: its sizes, and that its demo settles a round from the bundled clip."""

import json
import re
import subprocess
import sys
import time
from urllib.request import urlopen
from zipfile import ZipFile

MOST_BYTES = 10_000_000
PATIENCE = 180


def check_sizes(wheel: str) -> None:
    files = ZipFile(wheel).infolist()
    for part in ("/weights/", "/demo/clips/"):
        size = sum(file.file_size for file in files if part in file.filename)
        print(f"{part} {size / 1e6:.1f} MB")
        assert 0 < size <= MOST_BYTES


def check_demo(address: str) -> None:
    for page in ("/healthz", "/table/1", "/pit", "/docs"):
        urlopen(address + page).close()
    deadline = time.monotonic() + PATIENCE
    while not (rounds := json.load(urlopen(f"{address}/api/tables/1/rounds"))["rounds"]):
        assert time.monotonic() < deadline, "the demo settled no round"
        time.sleep(0.5)
    print("the demo's first round is", rounds[0]["status"])
    assert (rounds[0]["status"], rounds[0]["alerts"]) == ("settled", [])


check_sizes(sys.argv[1])
command = ["dealer-assistant", "demo", "--no-browser", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
    try:
        check_demo(re.findall(r"http://[^/]+", demo.stdout.readline())[0])
    finally:
        demo.terminate()
assert demo.returncode == 0
