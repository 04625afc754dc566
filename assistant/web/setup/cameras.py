"""The setup page: calibrating a table camera, and aiming a shoe camera.

The page itself holds the pictures and the areas until they are saved, so the server stores none of them.
"""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request, Response
from pydantic import FiniteFloat

from assistant.errors import BadInput
from assistant.setup.session import CameraName, SetupSession, SetupUnavailable
from assistant.table.equipment import layout_path
from assistant.web.auth.access import AsSupervisor
from assistant.web.auth.gate import MAX_UPLOAD
from assistant.web.deps import TheTable
from assistant.web.pages import render

API = "/api/tables/{table_id}/setup"

router = APIRouter(include_in_schema=False)


async def session_of(request: Request, table: TheTable) -> AsyncIterator[SetupSession]:
    state = request.app.state
    if not hasattr(state, "sessions"):
        state.sessions = {}
    if table.id not in state.sessions:
        state.sessions[table.id] = SetupSession(table, lambda: state.stopping())
    try:
        yield state.sessions[table.id]
    except SetupUnavailable as refusal:
        raise HTTPException(409, str(refusal)) from None


async def _session(_: AsSupervisor, session: Annotated[SetupSession, Depends(session_of)]) -> SetupSession:
    return session


TheSession = Annotated[SetupSession, Depends(_session)]


class Shot:
    """What a request asks to have looked at: a camera's picture of this moment, or else its own body."""

    def __init__(self, session: SetupSession, camera: CameraName | None, upload: bytes, name: str) -> None:
        self._session, self._name = session, camera or name
        self._data, self.fps = session.picture(camera) if camera else (upload, None)

    def give_to(self, job: str, *arguments: object) -> dict[str, Any]:
        try:
            return self._session.run(job, self._data, *arguments)
        except BadInput as error:
            raise error.within(self._name) from None


async def _upload(request: Request, _: AsSupervisor) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_upload)]


def _shot(
    session: TheSession, upload: Upload, camera: CameraName | None = None, name: str = "upload"
) -> Shot:
    return Shot(session, camera, upload, name[:80])


TheShot = Annotated[Shot, Depends(_shot)]
Shares = Annotated[list[FiniteFloat], Query(default_factory=list, max_length=240)]


@router.get("/table/{table_id}/setup")
def page(request: Request, session: TheSession) -> Response:
    table = session.table
    data = {"table": table.id, "largest_upload": MAX_UPLOAD, "server": session.view()}
    return render(request, "setup.html", "setup", table.view["table"]["language"], table=table, data=data)


@router.get(API)
def state(session: TheSession) -> dict[str, Any]:
    return session.view()


@router.get(API + "/picture")
def picture(session: TheSession, camera: CameraName) -> Response:
    return Response(session.picture(camera)[0], media_type="image/jpeg")


@router.post(API + "/felt")
def look_at_empty_felt(session: TheSession, shot: TheShot) -> dict[str, Any]:
    return shot.give_to("empty_felt", session.house_deck)


@router.post(API + "/table")
def look_at_table(session: TheSession, shot: TheShot, x: Shares, y: Shares) -> dict[str, Any]:
    """`x` and `y` are the places of print that looks like a card."""
    return shot.give_to("table", session.house_deck, shot.fps, list(zip(x, y, strict=False)))


@router.post(API + "/shoe")
def look_at_shoe(session: TheSession, shot: TheShot) -> dict[str, Any]:
    return shot.give_to("shoe", session.house_deck, shot.fps)


@router.get(API + "/layout")
def layout_in_use(session: TheSession) -> dict[str, Any] | None:
    path = layout_path(session.table)
    if not path.exists():
        return None
    from assistant.readers.table_camera.layout import Layout

    layout = Layout.load(path)
    return {key: getattr(layout, key) for key in ("frame", "areas", "outline", "index_height")}


def _layout_text(_: AsSupervisor, drawn: Annotated[dict[str, Any], Body()]) -> str:
    """Takes the keys of a layout file. The felt comes whole, and is masked here."""
    # This brings in numpy and OpenCV, which a table with no camera need not hold in memory.
    from assistant.readers.table_camera.layout import Layout

    layout = Layout.from_dict(drawn)
    felt = layout.felt_picture()
    return (layout if felt is None else layout.with_felt(felt)).to_toml()


LayoutText = Annotated[str, Depends(_layout_text)]


@router.put(API + "/layout")
def save_layout(session: TheSession, text: LayoutText) -> dict[str, Any]:
    session.save_layout(text)
    return session.view()


@router.post(API + "/layout/text")
def layout_as_file(_: TheSession, text: LayoutText) -> dict[str, str]:
    return {"text": text}
