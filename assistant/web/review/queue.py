"""Getting footage in, setting a review up, and running it."""

import heapq
from datetime import datetime
from typing import Annotated, Any

from anyio import to_thread
from fastapi import Body, HTTPException, Path, Query, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from pydantic import BaseModel, Field, NaiveDatetime

from assistant.errors import BadInput, quoted
from assistant.game import PRESETS, Rules
from assistant.house import House
from assistant.pit.database import Unreachable
from assistant.pit.queries.reports import known_tables
from assistant.review.queue.exports import exports_in
from assistant.review.queue.store import MAX_BYTES, MAX_FILES
from assistant.web.auth.access import AsSupervisor
from assistant.web.deps import TheHouse
from assistant.web.pit.pages import TableId
from assistant.web.review.shared import API, TheReview, render, supervisors_router
from assistant.web.review.views import Summary, summary

router = supervisors_router()

_MOST_LISTED = 300
FileName = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f]{1,500}$")]


class Upload(BaseModel):
    name: FileName
    size: int = Field(ge=0, le=10**15)


class NewReview(BaseModel):
    uploads: list[Upload] = Field([], max_length=MAX_FILES)
    picked: list[FileName] = Field([], max_length=MAX_FILES)


class Preparation(BaseModel):
    camera: str = Field(max_length=80)
    fps: float | None = Field(None, ge=0.1, le=1000)


class Start(BaseModel):
    areas: dict[str, Any]  # The keys of a layout file.
    rules: str = Field(max_length=80)
    table: TableId | None = None
    start: NaiveDatetime = Field(
        ge=datetime.fromisoformat("2000-01-01"), le=datetime.fromisoformat("2200-01-01")
    )
    camera_name: str = Field("", max_length=80)  # To save the areas under.


@router.get("/pit/reviews")
def list_page(request: Request, house: TheHouse) -> HTMLResponse:
    folder = house.config.reviews.folder
    newest = heapq.nlargest(
        _MOST_LISTED, exports_in(folder) if folder else [], key=lambda each: each.modified or 0
    )
    data = {
        "reviews": list_reviews(house),
        "cameras": list(house.reviews.cameras.layouts()),
        "exports": [{"name": source.name, "size": source.size} for source in newest] if folder else None,
        "most_bytes": MAX_BYTES,
        "days": house.config.reviews.days,
    }
    return render(request, house, "list", data=data)


@router.get(API, response_model=None)
def list_reviews(house: TheHouse) -> list[Summary]:
    return [summary(house, review) for review in house.reviews.store.all()[::-1][:_MOST_LISTED]]


@router.post(API, status_code=201, response_model=None)
def add_review(body: NewReview, house: TheHouse, actor: AsSupervisor) -> Summary:
    """The answer lists the files in the order in which they follow each other."""
    if bool(body.uploads) == bool(body.picked):
        raise BadInput("give files to upload, or files from the recorder's folder")
    if body.picked:
        return summary(house, house.reviews.pick(body.picked, actor.name))
    return summary(
        house, house.reviews.expect_upload([(each.name, each.size) for each in body.uploads], actor.name)
    )


@router.put(API + "/{review_id}/files/{index}", status_code=204)
async def upload_piece(
    request: Request,
    house: TheHouse,
    review: TheReview,
    index: Annotated[int, Path(ge=0)],
    offset: Annotated[int, Query(ge=0)] = 0,
) -> None:
    """A file comes a piece at a time, so it is never in memory, and only a lost piece is sent again."""
    await to_thread.run_sync(house.reviews.store.receive, review.id, index, offset, await request.body())


@router.get(API + "/{review_id}", response_model=None)
def review_state(house: TheHouse, review: TheReview) -> Summary:
    return summary(house, review)


@router.get(API + "/{review_id}/settings")
def review_settings(house: TheHouse, review: TheReview) -> JSONResponse:
    areas = None
    if (path := house.reviews.store.folder(review.id).layout).exists():
        from assistant.readers.table_camera.layout import Layout  # It brings in OpenCV.

        layout = Layout.load(path)
        areas = {"areas": layout.areas, "spots": layout.spots}
    choices = {
        "cameras": list(house.reviews.cameras.layouts()),
        "rules": list(_rules(house)),
        "tables": _tables(house),
    }
    return JSONResponse(
        {"frame": review.frame, "layout": areas, "camera": review.camera, "fps": review.fps, **choices}
    )


@router.get(API + "/{review_id}/frame.jpg")
def frame(house: TheHouse, review: TheReview) -> Response:
    if not (path := house.reviews.store.folder(review.id).frame).exists():
        raise HTTPException(404, "this review has no picture yet")
    return FileResponse(path)


@router.post(API + "/{review_id}/prepare", status_code=204)
def prepare(body: Preparation, house: TheHouse, review: TheReview) -> None:
    house.reviews.prepare(review.id, body.camera, body.fps)


@router.post(API + "/{review_id}/start", status_code=204)
def start(body: Annotated[Start, Body()], house: TheHouse, review: TheReview) -> None:
    from assistant.readers.table_camera.layout import Layout  # It brings in OpenCV.

    if body.rules not in (rules := _rules(house)):
        raise BadInput(f"there are no rules named {quoted(body.rules)}")
    drawn, moment = Layout.from_dict(body.areas), body.start.replace(tzinfo=house.config.zone).timestamp()
    house.reviews.start(review.id, drawn, rules[body.rules], body.table, moment, body.camera_name.strip())


@router.post(API + "/{review_id}/cancel", status_code=204)
def cancel(house: TheHouse, review: TheReview) -> None:
    house.reviews.cancel(review.id)


@router.post(API + "/{review_id}/resume", status_code=204)
def resume(house: TheHouse, review: TheReview) -> None:
    house.reviews.resume(review.id)


@router.delete(API + "/{review_id}", status_code=204)
def delete(house: TheHouse, review: TheReview) -> None:
    house.reviews.delete(review.id)


def _rules(house: House) -> dict[str, Rules]:
    """Those in force at this machine's tables, and the presets."""
    own = {f"table:{id}": Rules.from_dict(table.view["rules"]) for id, table in house.tables.items()}
    return own | dict(PRESETS)


def _tables(house: House) -> list[dict[str, str]]:
    names = {id: table.settings.name for id, table in house.real_tables.items()}
    try:
        with house.pit.database.reading() as connection:
            names |= {id: table.name for id, table in known_tables(connection).items()}
    except Unreachable:
        pass  # A review needs no database, and lines up once it is back.
    return [{"id": id, "name": name} for id, name in names.items()]
