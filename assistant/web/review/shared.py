"""What the review routes are handed, and how their pages are rendered."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from fastapi.responses import HTMLResponse

from assistant.house import House
from assistant.review.queue.review import Review
from assistant.web import pages
from assistant.web.auth.access import as_supervisor
from assistant.web.deps import TheHouse
from assistant.web.pit.pages import formats
from assistant.web.refusals import HttpRefusal

API = "/api/pit/reviews"


def supervisors_router() -> APIRouter:
    return APIRouter(include_in_schema=False, dependencies=[Depends(as_supervisor)])


async def _review(review_id: Annotated[str, Path(pattern=r"^[0-9a-f]{1,16}$")], house: TheHouse) -> Review:
    return house.reviews.store.get(review_id)


TheReview = Annotated[Review, Depends(_review)]


async def _number(number: int, review: TheReview) -> int:
    if number not in review.spans:
        raise HttpRefusal(404, "this review has no such round", "no_such_round")
    return number


TheRound = Annotated[int, Depends(_number)]


def render(request: Request, house: House, page: str, **context: object) -> HTMLResponse:
    context["f"] = formats(request, house)
    return pages.render(
        request, f"review/{page}.html", "setup table pit review", house.config.language, 200, **context
    )
