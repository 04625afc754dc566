"""`replay`: the rounds in a log, a video, a recording, a capture or a photograph."""

import gc
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress

if TYPE_CHECKING:
    from assistant.review.expected import Answer
    from assistant.review.replay import Replay


def replay(
    file: Annotated[Path, typer.Argument(help="A table log, video, recording folder, capture or photograph")],
    rules: Annotated[
        str | None, typer.Option(help="A preset or a TOML file", show_default="montmartre")
    ] = None,
    keys: Annotated[Path | None, typer.Option(help="Timed keys to go with a video or a capture")] = None,
    layout: Annotated[
        str | None, typer.Option(metavar="FILE|auto", help="The areas of a table that is filmed from above")
    ] = None,
    save_layout: Annotated[Path | None, typer.Option(help="Save the areas that --layout auto finds")] = None,
    protocol: Annotated[str | None, typer.Option(help="The protocol of a serial capture")] = None,
    annotate: Annotated[Path | None, typer.Option(help="Write a video of what was recognised")] = None,
    house_deck: Annotated[Path | None, typer.Option(help="A deck learnt on the calibration page")] = None,
    double_sideways: Annotated[bool, typer.Option(help="A card laid sideways is a double")] = True,
    fps: Annotated[
        float | None, typer.Option(min=0.1, max=1000, help="The frame rate of a raw video, such as .h264")
    ] = None,
    expect: Annotated[
        Path | None, typer.Option(help="Earlier --json output: list the differences, and exit 1 if any")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a round")] = False,
) -> None:
    """Play recorded cards and keys through the same code as a live table, and list the rounds."""
    from assistant.cli.printing import print_rounds
    from assistant.review.expected import read_expected
    from assistant.review.files import CutShort, ReplayJob

    expected = read_expected(expect) if expect else None  # Now, so that a typing error waits for no video.
    gc.freeze()  # Or each of the many garbage collections would walk all that was imported.
    areas: Path | Literal["auto"] | None = (
        "auto" if layout == "auto" else None if layout is None else Path(layout)
    )
    job = ReplayJob(
        file, rules, keys, areas, protocol, annotate, house_deck, double_sideways, fps, save_layout
    )
    show = _print_json if as_json else print_rounds
    errors = Console(stderr=True)
    try:
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            task = bar.add_task("Replaying", total=None)
            played = job.run(lambda done, total: bar.update(task, completed=done, total=total))
    except CutShort as cut:
        if not cut.replay.is_empty:
            show(cut.replay)
        raise
    if expected is None:
        show(played)
    else:
        _compare(played, expected, as_json)


def _compare(played: "Replay", expected: Sequence["Answer"], as_json: bool) -> None:
    from assistant.review.expected import differences

    found = differences(played.rounds(), expected)
    for difference in found:
        print(json.dumps(difference._asdict()) if as_json else difference)
    if not as_json:
        print(f"Rounds expected: {len(expected)}. Differences: {len(found) or 'none'}.")
    _print_asides(played)
    if found:
        raise typer.Exit(1)


def _print_json(played: "Replay") -> None:
    for report in played.rounds():
        print(json.dumps(report))
    _print_asides(played)


def _print_asides(played: "Replay") -> None:
    from assistant.cli.printing import NO_ROUNDS, in_words

    for aside in *map(in_words, played.faults), *played.remarks, *[NO_ROUNDS] * played.is_empty:
        print(aside, file=sys.stderr)
