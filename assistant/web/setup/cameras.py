"""The setup page: calibrating a table camera, and aiming a shoe camera.

The page itself holds the pictures and the areas until they are saved, so the server stores none of them.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from pydantic import FiniteFloat

from assistant.errors import BadInput
from assistant.setup import jobs
from assistant.setup.answers import EmptyFelt, SavedLayout, SetupView, ShoeCheck, TableCheck
from assistant.setup.session import CameraName, SetupSession
from assistant.table.equipment import layout_path
from assistant.web.auth.access import AsSupervisor
from assistant.web.auth.gate import MAX_UPLOAD
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render

API = "/api/tables/{table_id}/setup"

P = ParamSpec("P")
T = TypeVar("T")

router = APIRouter(include_in_schema=False)


async def _setup(_: AsSupervisor, house: TheHouse, table: TheTable) -> SetupSession:
    return house.setups[table.id]


TheSetup = Annotated[SetupSession, Depends(_setup)]


class Shot:
    """What a request asks to have looked at: a camera's picture of this moment, or else its own body."""

    def __init__(self, setup: SetupSession, camera: CameraName | None, upload: bytes, name: str) -> None:
        self._setup, self._name = setup, camera or name
        self._data, self.fps = setup.picture(camera) if camera else (upload, None)

    def give_to(self, job: Callable[Concatenate[bytes, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return self._setup.run(partial(job, self._data, *args, **kwargs))
        except BadInput as error:
            raise error.within(self._name) from None


async def _upload(request: Request, _: AsSupervisor) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_upload)]


def _shot(setup: TheSetup, upload: Upload, camera: CameraName | None = None, name: str = "upload") -> Shot:
    return Shot(setup, camera, upload, name[:80])


TheShot = Annotated[Shot, Depends(_shot)]
Shares = Annotated[list[FiniteFloat], Query(default_factory=list, max_length=240)]


@router.get("/table/{table_id}/setup")
def page(request: Request, setup: TheSetup) -> Response:
    table = setup.table
    data = {"table": table.id, "largest_upload": MAX_UPLOAD, "server": setup.view()}
    return render(request, "setup.html", "setup", table.view["table"]["language"], table=table, data=data)


@router.get(API, response_model=None)
def state(setup: TheSetup) -> SetupView:
    return setup.view()


@router.get(API + "/picture")
def picture(setup: TheSetup, camera: CameraName) -> Response:
    return Response(setup.picture(camera)[0], media_type="image/jpeg")


@router.post(API + "/felt", response_model=None)
def look_at_empty_felt(setup: TheSetup, shot: TheShot) -> EmptyFelt:
    return shot.give_to(jobs.empty_felt, setup.house_deck)


@router.post(API + "/table", response_model=None)
def look_at_table(setup: TheSetup, shot: TheShot, x: Shares, y: Shares) -> TableCheck:
    """`x` and `y` are the places of print that looks like a card."""
    return shot.give_to(jobs.table, setup.house_deck, shot.fps, list(zip(x, y, strict=False)))


@router.post(API + "/shoe", response_model=None)
def look_at_shoe(setup: TheSetup, shot: TheShot) -> ShoeCheck:
    return shot.give_to(jobs.shoe, setup.house_deck, shot.fps)


@router.post(API + "/delay/press", response_model=None)
def press(setup: TheSetup, camera: CameraName) -> SetupView:
    setup.press(camera)
    return setup.view()


@router.put(API + "/delay", response_model=None)
def keep_delay(setup: TheSetup, camera: CameraName) -> SetupView:
    setup.keep_delay(camera)
    return setup.view()


@router.get(API + "/layout", response_model=None)
def layout_in_use(setup: TheSetup) -> SavedLayout | None:
    path = layout_path(setup.table)
    if not path.exists():
        return None
    from assistant.readers.table_camera.layout import Layout

    layout = Layout.load(path)
    return SavedLayout(
        frame=layout.frame,
        areas=dict(layout.areas),
        betting_spots=layout.spots,
        outline=layout.outline,
        index_height=layout.index_height,
    )


def _layout_text(_: AsSupervisor, drawn: Annotated[dict[str, Any], Body()]) -> str:
    """Takes the keys of a layout file. The felt comes whole, and is masked here."""
    # This brings in numpy and OpenCV, which a table with no camera need not hold in memory.
    from assistant.readers.table_camera.layout import Layout

    layout = Layout.from_dict(drawn)
    felt = layout.felt_picture()
    return (layout if felt is None else layout.with_felt(felt)).to_toml()


LayoutText = Annotated[str, Depends(_layout_text)]


@router.put(API + "/layout", response_model=None)
def save_layout(setup: TheSetup, text: LayoutText) -> SetupView:
    setup.save_layout(text)
    return setup.view()


@router.post(API + "/layout/text")
def layout_as_file(_: TheSetup, text: LayoutText) -> dict[str, str]:
    return {"text": text}
