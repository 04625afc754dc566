"""Telling other threads that something changed."""

from collections.abc import Callable


class Watchers:
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[], None]] = {}

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """`callback` runs in the notifying thread, so it must not block. Call the result to stop."""
        key = object()
        self._callbacks[key] = callback

        def cancel() -> None:
            self._callbacks.pop(key, None)

        return cancel

    def notify(self) -> None:
        for callback in list(self._callbacks.values()):
            callback()
