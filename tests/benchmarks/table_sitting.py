"""A few rendered rounds at one table, played through the table camera's watcher and follower."""

import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import cv2

from assistant.follow.table.follower import TableFollower
from assistant.game import PRESETS, report_of
from assistant.readers.sightings import Health
from assistant.readers.table_camera.watcher import TableWatcher
from assistant.setup.quality import TABLE
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.simulation import Simulation
from assistant.table.table import Table
from calibration.footage.table_dealer import Dealer
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_manner import Manner
from calibration.footage.table_rounds import ERRORS, Stage, with_error
from calibration.footage.table_scene import Scene
from calibration.training.designs import held_out_design
from tests.benchmarks.table_spoiling import Spoiler
from tests.benchmarks.table_verdicts import DealtRound

ROUNDS_A_SITTING = len(ERRORS)


class Sitting:
    def __init__(self, seed, planted=False, spoil=0.0, video=None, poor=False):
        self.random = random = Random(f"{seed} {planted}")
        self.scene = scene = camera_for(held_out_design(seed), random, poor)
        self.manner = Manner.random(random)
        self.preset = "italian" if planted else random.choice(["montmartre", "american"] * 2 + ["italian"])
        rules = PRESETS[self.preset]
        self.rules = replace(rules, max_hands=min(rules.max_hands, scene.room_for_hands))
        self.errors = ERRORS if planted else [None] * ROUNDS_A_SITTING
        boxes = random.randint(2 if planted else 1, scene.boxes)
        self.dealer = self.set_the_table()
        self.players = players_within(scene, self.rules, boxes, random)
        self.film = Film.random(self.scene, random)
        self.stage = Stage(self.dealer, self.rules)
        self.layout = self.scene.layout()
        if random.random() < 0.5:
            self.layout = self.layout.with_felt(self.film.frame(Moment()))
        self.watcher = TableWatcher(self.layout)
        self.table = Table(Journal(), self.rules, TableFollower())
        self.spoiler = Spoiler(spoil, Random(f"spoil {seed}"))
        self.video, self.writer = video, None
        self.seconds = Counter()
        self.rounds = []
        self.current = None  # The dealt round whose keys came last.
        self.reports, self.owners = {}, {}  # By the table's round number.

    def set_the_table(self):
        return Dealer(self.scene, self.manner, self.random)

    def next_round(self, error):
        while True:
            lines = self.players.round()
            if dealt := with_error(lines, error, self.rules, self.random) if error else lines:
                return dealt

    def describe(self):
        scene = {key: value for key, value in vars(self.scene).items() if key != "design"}
        facts = {"rules": self.preset, "index_pixels": self.scene.least_index_height(), **scene}
        facts |= {"studio_deck": self.scene.design.studio, **vars(self.manner)}
        return " ".join(
            f"{key}={round(value, 2) if isinstance(value, float) else value}"
            for key, value in facts.items()
            if value
        )

    def play(self):
        with self.spoiler.misnaming(), self.filming():
            for error in self.errors:
                lines = self.next_round(error)
                self.rounds.append(DealtRound(self.players.truth, error))
                self.current = self.current or self.rounds[0]
                self.watch(self.stage.round(lines))
            self.watch(self.dealer.wait(2))
            self.enter(next(line for line in lines if line.startswith("bet")))  # It closes the last round.
        for number, owner in self.owners.items():
            owner.reports.append(self.reports[number])
        return self.rounds

    def watch(self, moments):
        keyed, acted = len(self.stage.keys), len(self.stage.acted)
        for moment in moments:
            now = self.dealer.clock
            for at, line in self.stage.keys[keyed:]:
                self.current = self.rounds[-1]
                self.current.log.append((at, "dealt", line))
                self.enter(line)
            keyed = len(self.stage.keys)
            with self.timing("rendering"):
                frame = self.film.frame(moment)
            if self.writer:
                self.writer.write(frame)
            with self.timing("following"):
                self.follow(self.watcher.see(frame, now), now)
        self.current.log += [(at, "dealt", line) for at, line in self.stage.acted[acted:]]

    def follow(self, sightings, now):
        for health in (each for each in sightings if isinstance(each, Health)):
            self.current.log.append((now, "camera", health.problem or health.state))
            self.current.faults += [health.problem] if health.problem else []
        for sighting in self.spoiler.delivered(
            [each for each in sightings if not isinstance(each, Health)], now
        ):
            if lines := self.table.see(sighting, "table-camera"):
                self.current.log += [(now, "heard", line) for line in lines]
                self.note_reports()

    def enter(self, line):
        self.table.enter(Command(f"key {self.table.journal.head.seq}", line))
        self.note_reports()

    def note_reports(self):
        """A round of the table's belongs to the dealt round in which it got its first card."""
        for round in filter(None, (self.table.game.previous, self.table.game.round)):
            report = self.reports[round.number] = report_of(round)
            if report["dealer"]["cards"] or any(
                hand["cards"] for box in report["boxes"] for hand in box["hands"]
            ):
                self.owners.setdefault(round.number, self.current)
            else:
                self.owners.pop(round.number, None)

    @contextmanager
    def timing(self, part):
        started = time.process_time()
        yield
        self.seconds[part] += time.process_time() - started

    @contextmanager
    def filming(self):
        if not self.video:
            yield
            return
        self.video.parent.mkdir(parents=True, exist_ok=True)
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        self.writer = cv2.VideoWriter(str(self.video), codec, self.manner.fps, self.scene.size)
        if not self.writer.isOpened():
            raise SystemExit(f"{self.video} cannot be written as a video: try a name that ends in .mp4")
        self.layout.save(self.video.with_suffix(".layout.toml"))
        try:
            yield
        finally:
            self.writer.release()
            keys = "".join(f"{at:.2f} {line}\n" for at, line in self.stage.keys)
            self.video.with_suffix(".keys").write_text(keys)


def camera_for(design, random, poor):
    """A scene whose ranks are large enough for calibration to accept or, if `poor`, one that it rejects."""
    while True:
        for _ in range(20):
            scene = Scene.random(design, random)
            if (scene.least_index_height() < TABLE.height.bad) == poor:
                return scene
        design = held_out_design(random.getrandbits(30))  # This deck's ranks are too small, or too large.


def players_within(scene, rules, boxes, random):
    """Simulated players sit anywhere at seven boxes, and a scene may have fewer."""
    while True:
        seed = random.getrandbits(32)
        trial = Simulation(rules, seed, boxes, placed=True)
        if all(int(line.split()[1]) <= scene.boxes for line in trial.round() if line.startswith("bet")):
            return Simulation(rules, seed, boxes, placed=True)
