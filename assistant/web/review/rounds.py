"""Watching a review's rounds, correcting them, and the morning's findings."""

from datetime import date
from typing import Annotated

from fastapi import HTTPException, Path, Query, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from assistant.game import Rules
from assistant.review.queue.findings import weight
from assistant.review.queue.review import Problem
from assistant.web.auth.access import AsSupervisor
from assistant.web.deps import TheHouse
from assistant.web.pit.pages import Blankable
from assistant.web.pit.rounds import LONGEST_LINE, Ruling
from assistant.web.review.shared import API, TheReview, TheRound, render, supervisors_router
from assistant.web.review.views import round_list, shown_round, summary

router = supervisors_router()

ROUND = API + "/{review_id}/rounds/{number}"
_MEDIA = {".mp4": "video/mp4", ".webm": "video/webm", ".jpg": "image/jpeg"}


class Conclusion(BaseModel):
    text: str = Field(max_length=4000)


@router.get("/pit/reviews/morning")
def morning_report(request: Request, house: TheHouse, day: Blankable[date] = None) -> HTMLResponse:
    """Of the watched folders' footage that began in one gaming day; by default, the latest."""
    clock = house.pit.clock
    days = {
        review.id: clock.day_of((review.start or review.created) - clock.cctv_offset)
        for review in house.reviews.store.all()
        if review.watched
    }
    day = day or max(days.values(), default=None)
    findings, covered = [], []
    for review in (review for review in house.reviews.store.all() if day and days.get(review.id) == day):
        listed, least_stake = round_list(house, review), Rules.from_dict(review.rules).min_bet
        where = {"review": review.id, "table": review.table, "file": review.sources[0].name}
        findings += [
            (
                weight(finding, least_stake),
                {**where, "currency": listed["currency"], "round": round, "index": index},
            )
            for round in listed["rounds"]
            for index, finding in enumerate(round["findings"])
        ]
        unsure = sum(round["label"] != "certain" for round in listed["rounds"])
        gaps = {"unsure": unsure, "blind": len(listed["blind"]), "record_is_away": listed["record_is_away"]}
        covered.append({**summary(house, review), **gaps})
    data = {
        "findings": [shown for _, shown in sorted(findings, key=lambda each: each[0])],
        "reviews": covered,
    }
    others = sorted(set(days.values()) | ({day} if day else set()), reverse=True)
    return render(request, house, "morning", data=data, day=day, days=others)


@router.get("/pit/reviews/{review_id}")
def review_page(request: Request, house: TheHouse, review: TheReview) -> HTMLResponse:
    return render(request, house, "review", data=summary(house, review))


@router.get(API + "/{review_id}/rounds")
def rounds(house: TheHouse, review: TheReview) -> JSONResponse:
    return JSONResponse(round_list(house, review))


@router.get(ROUND)
def one_round(house: TheHouse, review: TheReview, number: TheRound) -> JSONResponse:
    return JSONResponse(shown_round(house, review, number))


@router.get(ROUND + "/clip")
def clip(house: TheHouse, review: TheReview, number: TheRound) -> JSONResponse:
    """Has the clip cut, if it is not there. A page asks again until it gets a name or a problem."""
    found = house.reviews.clips.ask_for(review.id, number)
    if isinstance(found, Problem):
        return JSONResponse({"name": None, "problem": found.model_dump()})
    return JSONResponse({"name": found and found.name, "problem": None})


@router.get(ROUND + "/files/{name}")
def clip_or_still(
    house: TheHouse,
    review: TheReview,
    number: TheRound,
    name: Annotated[str, Path(pattern=r"^[a-z-]+\.[a-z4]+$")],
) -> Response:
    if not (path := house.reviews.clips.folder(review.id, number) / name).exists():
        raise HTTPException(404, "this round has no such file yet")
    return FileResponse(path, media_type=_MEDIA[path.suffix])


@router.get(ROUND + "/preview")
def preview_correction(
    house: TheHouse,
    review: TheReview,
    number: TheRound,
    line: Annotated[str, Query(max_length=LONGEST_LINE)] = "",
) -> JSONResponse:
    tried = house.reviews.rounds(review).preview(number, line)
    return JSONResponse({**tried, "version": tried["judged"]})


@router.post(ROUND + "/rulings", status_code=204)
def correct(body: Ruling, house: TheHouse, review: TheReview, number: TheRound, actor: AsSupervisor) -> None:
    house.reviews.rounds(review).correct(number, body.id, body.whole_line, body.version, actor.name)


@router.put(ROUND + "/conclusion", status_code=204)
def conclude(
    body: Conclusion, house: TheHouse, review: TheReview, number: TheRound, actor: AsSupervisor
) -> None:
    house.reviews.conclude(review.id, number, body.text.strip(), actor.name)
