"""The running queue. One lane reads footage, one prepares it, and one cuts clips, so none waits for hours.

    uploading -> preparing -> ready -> queued -> running -> done, cancelled or failed

A watched folder's file goes straight to `queued`, and is prepared when its turn comes.
"""

import itertools
import logging
import shutil
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from assistant.config import Config, WatchedFolder
from assistant.errors import BadInput, quoted
from assistant.game import Rules
from assistant.review.queue import cameras, exports
from assistant.review.queue.clip_shelf import ClipShelf
from assistant.review.queue.findings import Outcome, judge
from assistant.review.queue.footage import Footage
from assistant.review.queue.lane import Lane
from assistant.review.queue.lineup import CLOCK_SLACK, Recorded
from assistant.review.queue.preparing import Numbered, PreparingJob, Probed
from assistant.review.queue.reading import Blind, Digests, Outside, Reached, ReadingJob
from assistant.review.queue.review import AUTOMATIC, Conclusion, Problem, Review, Source, Trouble
from assistant.review.queue.rounds import FoundRound, Rounds
from assistant.review.queue.store import NoSuchReview, Store
from assistant.rulesfile import load_rules
from assistant.store.journal.journal import NotSaved

if TYPE_CHECKING:
    from assistant.readers.table_camera.layout import Layout

log = logging.getLogger(__name__)

Records = Callable[
    [str, float, float], list[Recorded]
]  # A table's rounds, between two readings of the clock.

WATCH_SECONDS = 60  # A file that has not changed for this long is whole.
CLIPS_IN_ADVANCE = 30  # Of a watched file's findings.
_LOOKS_A_SWEEP = 10
_MOST_BLIND_SPELLS = 200


class Progress(NamedTuple):
    id: str
    reached: float
    seconds_left: float | None


def _refuse_empty(files: Sequence[tuple[str, int]]) -> None:
    if empty := [name for name, size in files if not size]:
        raise Trouble("empty", f"{', '.join(empty)}: 0 bytes")


class Reviews:
    def __init__(self, config: Config, records: Records) -> None:
        self.store, self.cameras = Store(config), cameras.Cameras(config)
        self.progress: Progress | None = None
        self._config, self._records = config, records
        self._watched_rules = {watched: self._rules_of(watched) for watched in config.reviews.watched}
        niceness = config.reviews.niceness
        self.clips = ClipShelf(self.store, self.rounds, niceness)
        self._reader = Lane("reviews", self._next_to_read, self._read, niceness)
        self._preparer = Lane("review set-up", self._next_to_prepare, self._get_ready, niceness)
        self._watcher = exports.Watcher(config.reviews, self.store.root / "watched.json", self._take_watched)
        self._closing = threading.Event()

    def open(self) -> None:
        for lane in (self._reader, self._preparer, *self.clips.lanes):
            lane.start()
        threading.Thread(target=self._keep_watch, name="review folders", daemon=True).start()

    def close(self) -> None:
        """A review that is running stays so on disk, and goes on at the next start."""
        self._closing.set()
        for lane in (self._reader, self._preparer, *self.clips.lanes):
            lane.close()

    # What a supervisor does

    def expect_upload(self, files: Sequence[tuple[str, int]], by: str) -> Review:
        _refuse_empty(files)
        return self.store.expect_upload(sorted(files, key=lambda file: exports.in_order(file[0])), by=by)

    def pick(self, names: Sequence[str], by: str) -> Review:
        """The files stay where they are. Like an upload, the review then waits for `prepare`."""
        folder = self._config.reviews.folder
        offered = {source.name: source for source in exports.exports_in(folder)} if folder else {}
        if unknown := set(names) - offered.keys():
            raise BadInput(f"the recorder's folder has no {quoted(min(unknown))}")
        sources = [offered[name] for name in sorted(set(names), key=exports.in_order)]
        _refuse_empty([(source.name, source.size) for source in sources])
        return self.store.add(sources, state="uploading", by=by)

    def prepare(self, id: str, camera: str, fps: float | None = None) -> None:
        """Begins again from the files. Of an upload that broke off, what arrived is reviewed."""
        self.cameras.layout(camera)

        def begin_again() -> None:
            review, folder = self.store.get(id), self.store.folder(id)
            sources = review.sources
            if review.state == "uploading":
                arrived = zip(sources, folder.received(review), strict=True)
                sources = [source.model_copy(update={"size": size}) for source, size in arrived if size]
                if not sources:
                    raise BadInput("nothing has been uploaded yet")
            fresh: dict[str, Any] = {"problem": None, "spans": {}, "blind": [], "conclusions": {}}
            fresh |= {"holes": [], "cards_outside": None}
            fresh["broke_off"] = review.broke_off or sources != review.sources
            self.store.update(id, state="cancelled", **fresh)
            folder.layout.unlink(missing_ok=True)
            shutil.rmtree(folder.journal.parent, ignore_errors=True)
            self.clips.forget(id)
            self.store.update(id, state="preparing", sources=sources, camera=camera, fps=fps)

        self._stop(id, begin_again)

    def start(
        self, id: str, drawn: "Layout", rules: Rules, table: str | None, start: float, name: str = ""
    ) -> None:
        """With a `name`, the areas are also kept as a camera for later reviews."""
        from assistant.readers.table_camera.layout import Layout  # It brings in OpenCV.

        with self.store.lock:
            if self.store.get(id).state != "ready":
                raise BadInput("this review is not ready to start")
            if (path := self.store.folder(id).layout).exists():  # It knows the felt and the cards' size.
                drawn = replace(Layout.load(path), dealer=drawn.dealer, boxes=drawn.boxes, spots=drawn.spots)
            drawn.save(path)
            if name:
                self.cameras.save(name, path)
            settings = {"rules": rules.to_dict(), "table": table, "start": start, "start_is_guessed": False}
            self.store.update(id, state="queued", problem=None, numbers_are_guessed=False, **settings)
        self._jump_the_queue()

    def resume(self, id: str) -> None:
        with self.store.lock:
            if not self.may_resume(self.store.get(id)):
                raise BadInput("this review has nothing to go on with")
            self.store.update(id, state="queued", problem=None)
        self._jump_the_queue()

    def may_resume(self, review: Review) -> bool:
        is_set_up = bool(review.rules) and self.store.folder(review.id).layout.exists()
        return review.state in ("cancelled", "failed") and is_set_up

    def cancel(self, id: str) -> None:
        """The rounds found so far stay."""

        def mark() -> None:
            if self.store.get(id).state in ("preparing", "queued", "running"):
                self.store.update(id, state="cancelled")

        self._stop(id, mark)

    def delete(self, id: str) -> None:
        def remove() -> None:
            self.clips.forget(id)
            self.store.remove(id)

        self._stop(id, remove)

    def conclude(self, id: str, number: int, text: str, by: str) -> None:
        with self.store.lock:
            conclusions = self.store.get(id).conclusions | {
                number: Conclusion(text=text, by=by, time=time.time())
            }
            self.store.update(id, conclusions={n: each for n, each in conclusions.items() if each.text})

    def rounds(self, review: Review) -> Rounds:
        return Rounds(self.store.folder(review.id).journal, Rules.from_dict(review.rules))

    def add_round(self, id: str, found: FoundRound) -> None:
        review = self.store.get(id)
        self.rounds(review).add(found, lambda n: self.store.update(id, spans=review.spans | {n: found.span}))

    def outcome(self, review: Review, *, with_record: bool = True) -> Outcome:
        """Worked out afresh, since a correction on either side changes it."""
        start = review.start or 0.0
        reports = [report for report in self.rounds(review).reports() if report["round"] in review.spans]
        timed = [(start + review.spans[report["round"]][0], report) for report in reports]
        record = []
        if review.table and timed and with_record:
            record = self._records(review.table, timed[0][0] - CLOCK_SLACK, timed[-1][0] + CLOCK_SLACK)
        broken = {
            number
            for number, (first, last) in review.spans.items()
            if any(first < hole.second < last for hole in review.holes)
        }
        return judge(timed, record, review.camera == cameras.of_table(review.table or ""), broken)

    def _stop(self, id: str, then: Callable[[], None]) -> None:
        self._preparer.interrupt(id.__eq__, lambda: self._reader.interrupt(id.__eq__, then))

    def _jump_the_queue(self) -> None:
        """A supervisor is waiting, so a watched file gives way. It goes on afterwards."""
        self._reader.interrupt(lambda id: self.store.get(id).watched and self._next_to_read() != id)

    # The lanes

    def _next_to_prepare(self) -> str | None:
        return next((review.id for review in self.store.all() if review.state == "preparing"), None)

    def _next_to_read(self) -> str | None:
        waiting = [review for review in self.store.all() if review.state in ("queued", "running")]
        return min(waiting, key=lambda each: (each.watched, each.state != "running")).id if waiting else None

    def _get_ready(self, id: str) -> None:
        try:
            self._prepare(id, self._preparer)
            self.store.update(id, state="ready")
        except Trouble as trouble:
            can_be_drawn = trouble.problem.code == "no_areas"
            self.store.update(id, state="ready" if can_be_drawn else "failed", problem=trouble.problem)

    def _prepare(self, id: str, lane: Lane[str]) -> None:
        review, folder = self.store.get(id), self.store.folder(id)
        try:
            camera = self.cameras.layout(review.camera)
        except BadInput as error:
            raise Trouble("no_areas", str(error)) from None
        footage, deck = (
            Footage(folder.path, review.sources, review.fps),
            self.cameras.house_deck(review.table),
        )
        for message in lane.run(PreparingJob(footage, camera, deck, folder.frame, folder.layout)):
            match message:
                case Probed(frame, duration, lengths):
                    names = [source.name for source in review.sources]
                    holes = list(exports.holes_between(names, lengths, self._config.zone))
                    guess = self._guessed_start(review.sources[0], duration)
                    start = guess if review.start_is_guessed else review.start
                    self.store.update(
                        id,
                        frame=frame,
                        duration=duration,
                        start=start,
                        holes=holes,
                        numbers_are_guessed=False,
                    )
                case Numbered(by_guess):
                    self.store.update(id, numbers_are_guessed=by_guess)

    def _guessed_start(self, first: Source, duration: float | None) -> float | None:
        written = first.modified and first.modified / 1e9 - (duration or 0) + self._config.cctv_offset
        return exports.start_in_name(first.name, self._config.zone) or written

    def _read(self, id: str) -> None:
        self.store.update(id, state="running")
        try:
            if not self.store.folder(id).layout.exists():
                self._prepare(id, self._reader)
            self._follow(self.store.get(id))
            cut = Problem(code="cut_short", detail="the upload broke off")
            review = self.store.update(
                id, state="done", problem=cut if self.store.get(id).broke_off else None
            )
        except NotSaved as error:
            review = self.store.update(id, state="failed", problem=Problem(code="disk", detail=str(error)))
        except Trouble as trouble:
            state = "done" if trouble.problem.code == "cut_short" else "failed"
            review = self.store.update(id, state=state, problem=trouble.problem)
        except BadInput as error:  # Its journal is damaged.
            review = self.store.update(id, state="failed", problem=Problem(code="stopped", detail=str(error)))
        finally:
            self.progress = None
        if review.watched and review.state == "done":
            self._cut_findings(review)

    def _follow(self, review: Review) -> None:
        id, folder, rounds = review.id, self.store.folder(review.id), self.rounds(review)
        stored, table = rounds.reports(), self.cameras.table(review.table)
        last_span = review.spans[stored[-1]["round"]] if stored else None
        job = ReadingJob(
            Footage(folder.path, review.sources, review.fps),
            folder.layout,
            review.rules,
            self.cameras.house_deck(review.table),
            table.double_sideways if table else True,
            last_span,
            looks_outside=review.cards_outside is None,
        )
        first: tuple[float, float] | None = None  # The first second reached, and when.
        for message in self._reader.run(job):
            review = self.store.get(id)
            match message:
                case Digests(digests):
                    hashed = zip(review.sources, digests, strict=True)
                    self.store.update(
                        id, sources=[each.model_copy(update={"sha256": d}) for each, d in hashed]
                    )
                case Outside(cards):
                    self.store.update(id, cards_outside=cards)
                case FoundRound():
                    self.add_round(id, message)
                case Blind(second) if second not in review.blind and len(review.blind) < _MOST_BLIND_SPELLS:
                    self.store.update(id, blind=[*review.blind, second])
                case Reached(second):
                    first = first or (second, time.monotonic())
                    left = None
                    if review.duration and second > first[0]:
                        pace = (time.monotonic() - first[1]) / (second - first[0])
                        left = max(0.0, review.duration - second) * pace
                    self.progress = Progress(id, second, left)

    def _cut_findings(self, review: Review) -> None:
        """So that the morning's clips are there, even if the recorder has since removed its file."""
        with suppress(BadInput):  # The pit's database may be away, and clips can be cut later.
            found = [each for each in self.outcome(review).rounds if each.findings]
            found.sort(key=lambda each: not any(finding["proven"] for finding in each.findings))
            for each in found[:CLIPS_IN_ADVANCE]:
                self.clips.ask_for(review.id, each.report["round"], urgent=False)

    # Folders

    def _keep_watch(self) -> None:
        for looks in itertools.count():
            if self._closing.wait(WATCH_SECONDS):
                return
            try:
                if looks % _LOOKS_A_SWEEP == 0:
                    self.sweep()
                self.look_at_folders()
            except (BadInput, OSError) as error:
                log.warning("Reviews: %s", error)

    def look_at_folders(self) -> None:
        self._watcher.look()

    def sweep(self) -> None:
        for id in self.store.expired():
            with suppress(NoSuchReview):
                self.delete(id)
        self.store.trim_clips()

    def _rules_of(self, watched: WatchedFolder) -> Rules:
        table = self.cameras.table(watched.table)
        return load_rules(watched.rules or (table.rules if table else "montmartre"))

    def _take_watched(self, source: Source, watched: WatchedFolder) -> None:
        self.store.add(
            [source],
            state="queued",
            watched=True,
            camera=cameras.saved(watched.camera) if watched.camera else AUTOMATIC,
            fps=watched.fps,
            rules=self._watched_rules[watched].to_dict(),
            table=watched.table,
            start=self._guessed_start(source, None),
        )
        self._reader.wake()
