"""Renders the demo's table clip, the tests' one and the example layouts. It needs ffmpeg.

python -m calibration.footage.table_clips [demo] [fixture] [layouts]
"""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

from cv2.typing import MatLike

from assistant.game import PRESETS, Game, parse, report_of
from calibration.footage.table_chips import ChipDealer, Plan
from calibration.footage.table_dealer import Dealer
from calibration.footage.table_film import Film
from calibration.footage.table_manner import SLEEVES, Manner
from calibration.footage.table_rounds import Stage
from calibration.footage.table_scene import FELTS, Scene
from calibration.training.designs import own_design

ROOT = Path(__file__).parents[2]
H264 = "-c:v libx264 -preset veryfast -crf 23 -pix_fmt yuv420p -threads 1 -movflags +faststart"
RULES = PRESETS["montmartre"]

DEMO = (
    # A blackjack, a double, a split whose first hand doubles, and a bust.
    "bet 2 25; bet 3 10; bet 5 50; bet 6 15; AS@2; 6H@3; 8C@5; TD@6; 6S@D; KH@2; 5C@3; 8D@5; 4S@6; 9D@3+;"
    "seen split 5.1; 3H@5.1; JS@5.1+; KC@5.2; 9H@6; TC@D; 2D@D",
    # Insurance, against a dealer's blackjack.
    "bet 1 20; bet 4 100; bet 7 10; KD@1; TS@4; 5D@7; AC@D; 7S@1; JH@4; 4H@7; insure 4; 3C@7; 7H@7; KS@D",
    # Split aces, two equal cards in a hand, and a dealer who busts.
    "bet 2 30; bet 4 15; bet 6 25; AH@2; 4C@4; 9S@6; 5H@D; AD@2; 4C@4; JC@6;"
    "seen split 2.1; TH@2.1; 7C@2.2; 2S@4; 8H@4; 9C@D; JD@D",
)
# A loser is paid and that is put right; then a winner is taken, and that reaches the pit.
DEMO_PLANS = Plan(), Plan(7, instead="pay", put_right=True), Plan(6, instead="take")
FIXTURE = (
    "bet 1 10; bet 3 20; 8S@1; 5H@3; 6D@D; 8H@1; 6C@3;"
    "seen split 1.1; 5C@1.1; KD@1.1; TS@1.2; 9D@3+; TH@D; 3S@D",
)


def encode(frames: Iterable[MatLike], size: tuple[int, int], fps: float, codec: str, path: Path) -> None:
    source = f"-f rawvideo -pix_fmt bgr24 -s {size[0]}x{size[1]} -r {fps:g} -i -"
    command = ["ffmpeg", "-v", "error", "-y", *source.split(), *codec.split(), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for frame in frames:
            encoder.stdin.write(frame.data)
    if encoder.returncode:
        sys.exit(f"ffmpeg could not write {path}")


def write_clip(
    stem: Path, scene: Scene, manner: Manner, rounds: Sequence[str], pause: float, plans: Sequence[Plan] = ()
) -> None:
    """With a plan for each round, the chips are taken and paid too."""
    dealer = ChipDealer(scene, manner, Random(1), 0, plans) if plans else Dealer(scene, manner, Random(1))
    film, stage = Film(scene, smooth=True), Stage(dealer, RULES)
    moments = chain(dealer.wait(1), *(stage.round(_lines(round), pause) for round in rounds), dealer.wait(1))
    stem.parent.mkdir(parents=True, exist_ok=True)
    encode(map(film.frame, moments), scene.size, manner.fps, H264, Path(f"{stem}.mp4"))
    Path(f"{stem}.keys").write_text("".join(f"{at:.2f} {line}\n" for at, line in stage.keys))


def expected(round: str) -> str:
    """The round as its table log settles it, with no camera."""
    game = Game(RULES)
    for id, line in enumerate(_lines(round)):
        game.apply(parse(line)[0], id)
    assert game.round
    return json.dumps({key: report_of(game.round)[key] for key in ("status", "dealer", "boxes", "alerts")})


def _lines(round: str) -> list[str]:
    return [line.strip() for line in round.split(";")]


def main(wanted: Sequence[str]) -> None:
    design = own_design()
    if "fixture" in wanted:
        scene = Scene(design, (1600, 900), boxes=5, felt=FELTS[1], tilt=12, turn=3, printed_cards=True)
        write_clip(ROOT / "fixtures/clips/table", scene, Manner(15, 0.8, SLEEVES[1]), FIXTURE, 0.5)
        scene.layout().save(ROOT / "fixtures/clips/table.layout.toml")
        (ROOT / "fixtures/clips/table.expected.jsonl").write_text(
            "".join(expected(r) + "\n" for r in FIXTURE)
        )
    if "demo" in wanted:
        scene = Scene(design, spots=True)
        write_clip(ROOT / "assistant/demo/clips/table", scene, Manner(pace=1.15), DEMO, 3, DEMO_PLANS)
        replace(scene.layout(), outline=scene.outline()).save(ROOT / "assistant/demo/clips/table.layout.toml")
    if "layouts" in wanted:
        examples = {
            "seven-boxes": Scene(design),
            "five-boxes-720p": Scene(design, (1280, 720), boxes=5),
            "six-boxes-oblique": Scene(design, boxes=6, tilt=25, turn=180),
        }
        for name, scene in examples.items():
            scene.layout().save(ROOT / f"calibration/layouts/{name}.toml")


if __name__ == "__main__":
    main(sys.argv[1:] or ["demo", "fixture", "layouts"])
