"""Checks an angel-eye capture's counts: `check_capture.py FILE frames=627 distinct=208 cards=84 D=86`."""

import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

from assistant.readers.serial.capture import read_capture, replay_capture
from assistant.readers.serial.decoders.angel_eye import Frames
from assistant.readers.serial.port import Received
from assistant.readers.sightings import Named, Passed


def count(path: Path) -> Counter[str]:
    finder = Frames()
    reads = (event.data for event in read_capture(path)[1] if isinstance(event, Received))
    frames = [frame for data in reads for frame in finder.feed(data)]
    distinct = [frame for frame, _ in groupby(frames)]
    faces = [s for s in replay_capture(path, "angel-eye") if isinstance(s, Passed | Named) and s.card]
    totals = Counter(frames=len(frames), distinct=len(distinct), cards=len(faces))
    return totals + Counter(frame.type for frame in distinct)


if __name__ == "__main__":
    found = count(Path(sys.argv[1]))
    expected = Counter({name: int(number) for name, number in (pair.split("=") for pair in sys.argv[2:])})
    print("found", *(f"{name}={number}" for name, number in found.most_common()))
    if found != expected:
        sys.exit(f"expected {' '.join(sys.argv[2:])}")
