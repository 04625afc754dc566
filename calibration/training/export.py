"""Trained networks as ONNX files."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import QuantType, quantize_static

from assistant.readers.recognition.crops import CLOSE, WIDE, Cropper
from calibration.training.drawing import Picture
from calibration.training.models import FinderNet, NamerNet
from calibration.training.scenes import Scene


def export(model: FinderNet | NamerNet, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(model, FinderNet):
        name, sides, outputs, free = "finder", {"picture": 64}, ["cells"], {1: "height", 2: "width"}
    else:
        name, sides, outputs, free = (
            "namer",
            {"close": CLOSE.side, "wide": WIDE.side},
            ["outputs", "features"],
            {0: "n"},
        )
    examples = tuple(torch.zeros(1, side, side, 3, dtype=torch.uint8) for side in sides.values())
    torch.onnx.export(
        model.eval(),
        examples,
        folder / f"{name}.onnx",
        input_names=list(sides),
        output_names=outputs,
        dynamic_axes=dict.fromkeys(sides, free),
        opset_version=17,
        dynamo=False,
    )


class _Feed:
    def __init__(self, inputs: Iterator[dict[str, Picture]]) -> None:
        self._inputs = inputs

    def get_next(self) -> dict[str, Picture] | None:
        return next(self._inputs, None)


def quantise(source: Path, folder: Path, scenes: list[Scene]) -> None:
    """Makes the convolutions 8-bit, with ranges measured on the scenes."""
    folder.mkdir(parents=True, exist_ok=True)
    pictures = ({"picture": scene.picture()[None]} for scene in scenes)
    views = (Cropper(scene.picture()).views(scene.truth["pose"]) for scene in scenes if len(scene.truth))
    feeds = {"finder.onnx": pictures, "namer.onnx": ({"close": close, "wide": wide} for close, wide in views)}
    for name, feed in feeds.items():
        quantize_static(
            source / name,
            folder / name,
            _Feed(feed),
            op_types_to_quantize=["Conv", "Relu", "Resize", "Add"]
            if name == "finder.onnx"
            else ["Conv", "Relu"],
            activation_type=QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # Processors without VNNI overflow on full 8-bit weights.
        )
    _feed_bytes_directly(folder / "finder.onnx")


def _feed_bytes_directly(path: Path) -> None:
    """A picture is 8-bit already: turning it to floats and back wastes a pass over the frame."""
    model = onnx.load(path)
    cast, rounding = (
        next(n for n in model.graph.node if n.op_type == op) for op in ("Cast", "QuantizeLinear")
    )
    step, zero = (next(t for t in model.graph.initializer if t.name == name) for name in rounding.input[1:])
    if rounding.input[0] != cast.output[0] or (to_array(step), to_array(zero)) != (1, 0):
        raise ValueError("the finder's input was not quantised to the picture's own bytes")
    model.graph.node.remove(cast)
    rounding.CopyFrom(onnx.helper.make_node("Identity", cast.input, rounding.output))
    onnx.save(model, path)
