"""Pushing the newest state to browsers as server-sent events. A slow browser skips states; nobody waits."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Protocol

from fastapi import Request
from fastapi.responses import StreamingResponse

BEAT_SECONDS = 1.0  # A page that misses a few heartbeats knows that it is cut off.


class Watchable(Protocol):
    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Calls back, from any thread, after each change, until the function returned is called."""
        ...


def event_stream(
    request: Request, event: str, source: Watchable, current: Callable[[], object]
) -> StreamingResponse:
    """Sends `current()` at once and after each change of `source`. A `str` is taken to be JSON already."""

    async def events() -> AsyncIterator[str]:
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop closes before the tables do.
                loop.call_soon_threadsafe(changed.set)

        cancel = source.watch(wake)
        changed.set()
        try:
            yield "retry: 500\n\n"
            while not request.app.state.stopping():
                try:
                    async with asyncio.timeout(BEAT_SECONDS):
                        await changed.wait()
                except TimeoutError:
                    yield "event: beat\ndata: {}\n\n"
                else:
                    changed.clear()
                    value = current()
                    data = value if isinstance(value, str) else json.dumps(value)
                    yield f"event: {event}\ndata: {data}\n\n"
        finally:
            cancel()

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=headers)
