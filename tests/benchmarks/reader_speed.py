"""YOLO26n and our reader, on frames of the same table video and the same two cores.

    python -m tests.benchmarks.reader_speed VIDEO [--yolo FILE]

Without --yolo, the model is exported with untrained weights, which time the same, in a throwaway
environment: Ultralytics is AGPL and is no dependency of ours.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from assistant.readers.recognition import Recognizer

CORES = 2
SAMPLED_FRAMES = 12

EXPORT = """
import sys, yaml
from ultralytics import YOLO
from ultralytics.nn.tasks import yaml_model_load
shape = yaml_model_load("yolo26n.yaml") | {"nc": 52}
open("yolo26n.yaml", "w").write(yaml.safe_dump(shape))
YOLO("yolo26n.yaml").export(format="onnx", imgsz=[int(side) for side in sys.argv[1:]], simplify=False)
"""


def export_yolo(folder, frame):
    python = folder / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "ultralytics", "onnx"], check=True)
    sides = [str(side + -side % 32) for side in frame.shape[:2]]
    subprocess.run([python, "-c", EXPORT, *sides], cwd=folder, check=True, stdout=sys.stderr)
    return folder / "yolo26n.onnx"


def timed(job, *arguments):
    start = time.perf_counter()
    result = job(*arguments)
    return time.perf_counter() - start, result


def sample(video):
    """The number of frames, and a few of them, evenly spread."""
    capture = cv2.VideoCapture(str(video))
    every = max(1, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)) // SAMPLED_FRAMES)
    count, frames = 0, []
    while (frame := capture.read()[1]) is not None:
        count += 1
        if count % every == 0:
            frames.append(frame)
    return count, frames


def time_yolo(model, frames):
    """The network alone: neither preparing its input nor sorting its boxes counts against it."""
    import onnxruntime  # After the product, which turns its telemetry off.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = CORES
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    height, width = session.get_inputs()[0].shape[2:]
    inputs = ({"images": cv2.dnn.blobFromImage(frame, 1 / 255, (width, height))} for frame in frames)
    return statistics.median(timed(session.run, None, blob)[0] for blob in inputs)


def time_cold_frame(frames):
    """The frame with the most cards, read whole with nothing known but the scale."""
    recognizer = Recognizer(threads=CORES)
    cards, frame = max(((recognizer.cards(frame), frame) for frame in frames), key=lambda pair: len(pair[0]))
    height = statistics.median(card.index_height for card in cards)
    runs = [timed(recognizer.cards, frame, height) for _ in range(SAMPLED_FRAMES)]
    return statistics.median(seconds for seconds, _ in runs), len(runs[0][1])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("video", type=Path)
    parser.add_argument("--yolo", type=Path, help="a YOLO26n already exported at the frame's size")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])

    count, frames = sample(arguments.video)
    with tempfile.TemporaryDirectory() as folder:
        yolo = time_yolo(arguments.yolo or export_yolo(Path(folder), frames[0]), frames)
    cold, cards = time_cold_frame(frames)

    print(f"{count} frames of {frames[0].shape[1]}x{frames[0].shape[0]}")
    print(f"YOLO26n         {1 / yolo:7.1f} frames/s  {yolo * 1000:.0f} ms a frame")
    print(f"one cold frame  {cold * 1000:7.1f} ms, {cards} cards, {yolo / cold:.1f} times faster than YOLO")


if __name__ == "__main__":
    main()
