"""A round to take away: its printed sheet, its evidence pack, and its folder as a test."""

import hashlib
import json
import time
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from assistant.game import Rules
from assistant.house import House
from assistant.pit.queries.line_parts import parts_of
from assistant.review.queue.clip_shelf import still_moments
from assistant.review.queue.review import Review, Trouble
from assistant.review.queue.saved_test import expected_line, rules_file
from assistant.web.deps import TheHouse
from assistant.web.refusals import HttpRefusal
from assistant.web.review.shared import API, TheReview, TheRound, render, supervisors_router
from assistant.web.review.step_words import face_in_words, step_in_words
from assistant.web.review.views import outcome_of, shown_round, shown_time

router = supervisors_router()

ROUND = API + "/{review_id}/rounds/{number}"
_SHEET_STYLE = Path(__file__).parents[1] / "static/review/sheet.css"


@router.get("/pit/reviews/{review_id}/rounds/{number}/sheet")
def sheet_page(request: Request, house: TheHouse, review: TheReview, number: TheRound) -> HTMLResponse:
    files = f"{API}/{review.id}/rounds/{number}/files/"
    return _sheet(request, house, review, number, files=files, style="/static/review/sheet.css")


@router.get(ROUND + "/evidence.zip")
def evidence_pack(request: Request, house: TheHouse, review: TheReview, number: TheRound) -> Response:
    clip, conclusion = _clip(house, review, number), review.conclusions.get(number)
    report = house.reviews.rounds(review).report(number) | {"balances": []}  # Nobody paid by its figures.
    files: dict[str, Path | bytes] = {path.name: path for path in sorted(clip.parent.iterdir())}
    files["clip.vtt"] = "".join(_clock_captions(house, review, number)).encode()
    files["sheet.html"] = bytes(_sheet(request, house, review, number, files="", style="sheet.css").body)
    files["sheet.css"] = _SHEET_STYLE
    files["conclusion.txt"] = (f"{conclusion.text}\n" if conclusion else "").encode()
    files["round.json"] = json.dumps(report).encode() + b"\n"
    files["originals.sha256"] = _sums((source.name, source.sha256) for source in review.sources)
    files["pack.sha256"] = _sums((name, _digest(content)) for name, content in files.items())
    return _zipped(f"evidence-{_stamp(house, review, number)}", files, house.reviews.store.root)


@router.get(ROUND + "/test.zip")
def saved_test(house: TheHouse, review: TheReview, number: TheRound) -> Response:
    clip = _clip(house, review, number)
    files: dict[str, Path | bytes] = {
        clip.name: clip,
        "layout.toml": house.reviews.store.folder(review.id).layout,
        "rules.toml": rules_file(review.rules).encode(),
        "expected.jsonl": expected_line(house.reviews.rounds(review).report(number)).encode(),
    }
    return _zipped(f"round-{_stamp(house, review, number)}", files, house.reviews.store.root)


def _sheet(request: Request, house: House, review: Review, number: int, **addresses: str) -> HTMLResponse:
    outcome, record_is_away = outcome_of(house, review)
    start, end = review.spans[number]
    shown = shown_round(house, review, number)
    return render(
        request,
        house,
        "sheet",
        review=review,
        round=next(each for each in outcome.rounds if each.report["round"] == number),
        steps=shown["steps"],
        face_in_words=face_in_words,
        step_in_words=step_in_words,
        parts_of=parts_of,
        unjudged=shown["unjudged"],
        holes=[hole for hole in review.holes if start < hole.second < end],
        rules=Rules.from_dict(review.rules),
        record_is_away=record_is_away,
        span=[str(timedelta(seconds=int(second))) for second in (start, end)],
        began=shown_time(house.pit.clock, review, start, "%Y-%m-%d %H:%M:%S %Z"),
        stills={
            name: shown_time(house.pit.clock, review, second)
            for name, second in still_moments(
                house.reviews.rounds(review).entries(number), (start, end)
            ).items()
            if (house.reviews.clips.folder(review.id, number) / f"{name}.jpg").exists()
        },
        conclusion=review.conclusions.get(number),
        now=time.time(),
        **addresses,
    )


def _clip(house: House, review: Review, number: int) -> Path:
    if (clip := house.reviews.clips.clip(review.id, number)) is None:
        raise HttpRefusal(409, "the round's clip has not been cut yet; open the round first", "no_clip_yet")
    return clip


def _stamp(house: House, review: Review, number: int) -> str:
    return shown_time(house.pit.clock, review, review.spans[number][0], "%Y%m%d-%H%M%S")


def _clock_captions(house: House, review: Review, number: int) -> Iterator[str]:
    """The clock as subtitles, for a recorder that draws none on its picture."""
    start, end = review.spans[number]
    yield "WEBVTT\n"
    for second in range(int(start), int(end) + 1):
        cue = (max(0.0, at - start) for at in (second, second + 1))
        yield "\n" + " --> ".join(f"{int(at // 60):02}:{at % 60:06.3f}" for at in cue)
        yield f"\n{shown_time(house.pit.clock, review, second, '%Y-%m-%d %H:%M:%S')}\n"


def _sums(digests: Iterable[tuple[str, str]]) -> bytes:
    """As `sha256sum --check` reads them."""
    return "".join(f"{digest}  {name}\n" for name, digest in digests).encode()


def _digest(content: Path | bytes) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _zipped(folder: str, files: Mapping[str, Path | bytes], scratch: Path) -> Response:
    try:
        spool = TemporaryFile(dir=scratch)  # noqa: SIM115 - the response closes it.
        with zipfile.ZipFile(spool, "w", strict_timestamps=False) as archive:
            for name, content in files.items():
                if isinstance(content, bytes):
                    archive.writestr(f"{folder}/{name}", content)
                else:
                    archive.write(content, f"{folder}/{name}")
    except OSError as error:
        raise Trouble("disk", f"the pack cannot be made: {error.strerror}") from None

    def pieces() -> Iterator[bytes]:
        with spool:
            spool.seek(0)
            yield from iter(lambda: spool.read(1 << 20), b"")

    headers = {
        "Content-Disposition": f'attachment; filename="{folder}.zip"',
        "Content-Length": str(spool.tell()),
    }
    return StreamingResponse(pieces(), headers=headers, media_type="application/zip")
