"""The setup page: calibrating a table camera, and aiming a shoe camera.

The page itself holds the pictures and the areas until they are saved, so the server stores none of them.
"""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request, Response
from pydantic import FiniteFloat

from assistant.errors import BadInput
from assistant.table.equipment import layout_path
from assistant.table.workshop import CameraName, NotNow, Workshop
from assistant.web.access import AsSupervisor
from assistant.web.deps import TheTable
from assistant.web.gate import MAX_UPLOAD
from assistant.web.pages import render

API = "/api/tables/{table_id}/setup"

router = APIRouter(include_in_schema=False)


async def workshop_of(request: Request, table: TheTable) -> AsyncIterator[Workshop]:
    state = request.app.state
    if not hasattr(state, "workshops"):
        state.workshops = {}
    if table.id not in state.workshops:
        state.workshops[table.id] = Workshop(table, lambda: state.stopping())
    try:
        yield state.workshops[table.id]
    except NotNow as refusal:
        raise HTTPException(409, str(refusal)) from None


async def _workshop(_: AsSupervisor, workshop: Annotated[Workshop, Depends(workshop_of)]) -> Workshop:
    return workshop


TheWorkshop = Annotated[Workshop, Depends(_workshop)]


class Shot:
    """What a request asks to have looked at: a camera's picture of this moment, or else its own body."""

    def __init__(self, workshop: Workshop, camera: CameraName | None, upload: bytes, name: str) -> None:
        self._workshop, self._name = workshop, camera or name
        self._data, self.fps = workshop.picture(camera) if camera else (upload, None)

    def give_to(self, job: str, *arguments: object) -> dict[str, Any]:
        try:
            return self._workshop.run(job, self._data, *arguments)
        except BadInput as error:
            raise error.within(self._name) from None


async def _upload(request: Request, _: AsSupervisor) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_upload)]


def _shot(
    workshop: TheWorkshop, upload: Upload, camera: CameraName | None = None, name: str = "upload"
) -> Shot:
    return Shot(workshop, camera, upload, name[:80])


TheShot = Annotated[Shot, Depends(_shot)]
Shares = Annotated[list[FiniteFloat], Query(default_factory=list, max_length=240)]


@router.get("/table/{table_id}/setup")
def page(request: Request, workshop: TheWorkshop) -> Response:
    table = workshop.table
    data = {"table": table.id, "largest_upload": MAX_UPLOAD, "server": workshop.view()}
    return render(request, "setup.html", "setup", table.view["table"]["language"], table=table, data=data)


@router.get(API)
def state(workshop: TheWorkshop) -> dict[str, Any]:
    return workshop.view()


@router.get(API + "/picture")
def picture(workshop: TheWorkshop, camera: CameraName) -> Response:
    return Response(workshop.picture(camera)[0], media_type="image/jpeg")


@router.post(API + "/felt")
def look_at_empty_felt(workshop: TheWorkshop, shot: TheShot) -> dict[str, Any]:
    return shot.give_to("empty_felt", workshop.house_deck)


@router.post(API + "/table")
def look_at_table(workshop: TheWorkshop, shot: TheShot, x: Shares, y: Shares) -> dict[str, Any]:
    """`x` and `y` are the places of print that looks like a card."""
    return shot.give_to("table", workshop.house_deck, shot.fps, list(zip(x, y, strict=False)))


@router.post(API + "/shoe")
def look_at_shoe(workshop: TheWorkshop, shot: TheShot) -> dict[str, Any]:
    return shot.give_to("shoe", workshop.house_deck, shot.fps)


@router.get(API + "/layout")
def layout_in_use(workshop: TheWorkshop) -> dict[str, Any] | None:
    path = layout_path(workshop.table)
    if not path.exists():
        return None
    from assistant.readers.overhead.layout import Layout

    layout = Layout.load(path)
    return {key: getattr(layout, key) for key in ("frame", "areas", "outline", "index_height")}


def _layout_text(_: AsSupervisor, drawn: Annotated[dict[str, Any], Body()]) -> str:
    """Takes the keys of a layout file. The felt comes whole, and is masked here."""
    # This brings in numpy and OpenCV, which a table with no camera need not hold in memory.
    from assistant.readers.overhead.layout import Layout

    layout = Layout.from_dict(drawn)
    felt = layout.felt_picture()
    return (layout if felt is None else layout.with_felt(felt)).to_toml()


LayoutText = Annotated[str, Depends(_layout_text)]


@router.put(API + "/layout")
def save_layout(workshop: TheWorkshop, text: LayoutText) -> dict[str, Any]:
    workshop.save_layout(text)
    return workshop.view()


@router.post(API + "/layout/text")
def layout_as_file(_: TheWorkshop, text: LayoutText) -> dict[str, str]:
    return {"text": text}
