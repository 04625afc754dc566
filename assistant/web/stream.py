"""Pushing the newest state to browsers. A slow browser skips states; nobody waits.

Streams are WebSockets because a browser allows a server only six HTTP connections among all its tabs.
Six streams over HTTP would leave none for a key.

Every message carries the server's `clock`, so that a page can say when a key was pressed, however long the
key then takes to arrive. A heartbeat carries nothing else.
"""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from fastapi import WebSocket, WebSocketDisconnect

BEAT_SECONDS = 1.0  # A page that misses a few heartbeats knows that it is cut off.


class Watchable(Protocol):
    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Calls back, from any thread, after each change, until the function returned is called."""
        ...


async def push(socket: WebSocket, event: str, source: Watchable, current: Callable[[], object]) -> None:
    """Sends `{event: current()}` at once and after each change of `source`. A `str` is JSON already."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # The loop closes before the tables do.
            loop.call_soon_threadsafe(changed.set)

    async def next_message() -> str:
        try:
            async with asyncio.timeout(BEAT_SECONDS):
                await changed.wait()
        except TimeoutError:
            return json.dumps({"clock": time.monotonic()})
        changed.clear()
        value = current()
        text = value if isinstance(value, str) else json.dumps(value)
        return f'{{"{event}":{text},"clock":{time.monotonic()}}}'

    await socket.accept()
    closed = asyncio.create_task(socket.receive())  # A page sends nothing, so this is the socket's end.
    closed.add_done_callback(lambda _: changed.set())
    cancel = source.watch(wake)
    changed.set()
    try:
        with suppress(WebSocketDisconnect):
            while (message := await next_message()) and not closed.done():
                await socket.send_text(message)
    finally:
        cancel()
        closed.cancel()
