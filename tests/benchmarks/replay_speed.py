"""`replay` of a table camera's footage, beside FFmpeg's time to decode it and do nothing else.

    python -m tests.benchmarks.replay_speed CLIP... [--runs N]

A clip needs its .layout.toml, .keys and .expected.jsonl beside it. The first is also timed as a copy with no
B-frames, of which every frame must be decoded. Times are of whole commands, start-up included,
so a clip should last some minutes.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import assistant
from assistant.review.expected import differences, read_expected
from tests.service import COMMAND

CORES = 2
FFMPEG = ["ffmpeg", "-nostdin", "-v", "error", "-i"]


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: bytes


def timed(*command):
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3, output)


def compare(name, video, clip, runs):
    """Whether every round was right, in every run."""
    options = "--layout", clip.with_suffix(".layout.toml"), "--keys", clip.with_suffix(".keys"), "--json"
    expected = read_expected(clip.with_suffix(".expected.jsonl"))
    ratios, wrong = [], []
    for _ in range(runs):
        theirs, ours = timed(*FFMPEG, video, "-f", "null", "-"), timed(*COMMAND, "replay", video, *options)
        wrong += differences(map(json.loads, ours.output.splitlines()), expected)
        ratios.append((ours.wall / theirs.wall, ours.cpu / theirs.cpu))
        print(
            f"  ffmpeg {theirs.wall:.1f} s ({theirs.cpu:.1f} s of CPU); "
            f"replay {ours.wall:.1f} s ({ours.cpu:.1f} s of CPU, {ours.megabytes:.0f} MB)"
        )
    wall, cpu = map(statistics.median, zip(*ratios, strict=True))
    verdict = f"WRONG: {wrong[0]}" if wrong else f"all {len(expected)} rounds right"
    print(f"{name}: {wall:.2f} times ffmpeg's time, {cpu:.2f} times its CPU; {verdict}", flush=True)
    return not wrong


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("clips", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    compileall.compile_dir(Path(assistant.__file__).parent, quiet=1)  # As installing it does.

    right = [compare(clip.name, clip, clip, arguments.runs) for clip in arguments.clips]
    first = arguments.clips[0]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.mp4")
        timed(*FFMPEG, first, "-c:v", "libx264", "-preset", "veryfast", "-crf", "21", "-bf", "0", copy)
        right.append(compare(f"{first.name} with no B-frames", copy, first, arguments.runs))
    sys.exit(not all(right))


if __name__ == "__main__":
    main()
