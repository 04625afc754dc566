"""Limits guessing at passwords, PINs and pairing codes."""

import math
import time
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from assistant.web.refusals import HttpRefusal

WINDOW_SECONDS = 15 * 60

T = TypeVar("T")


class RateLimit:
    """Failures are kept in memory, so that a PIN still works when the disk is full."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures: dict[Hashable, list[float]] = {}
        self._one_at_a_time = CapacityLimiter(1)  # Hashing must leave a core to the cameras.

    async def attempt(self, limits: Mapping[Any, int], check: Callable[[], T | None]) -> T | None:
        """Runs `check` off the event loop, or answers 429 if any key has had its limit of failures."""
        # Count while holding the limiter, or guesses sent together would all pass the limit.
        self._refuse_if_spent(limits)
        async with self._one_at_a_time:
            self._refuse_if_spent(limits)
            found = await to_thread.run_sync(check)
            if found is None:
                self._forget_old()
                for key in limits:
                    self._failures.setdefault(key, []).append(self._clock())
            return found

    def _refuse_if_spent(self, limits: Mapping[Any, int]) -> None:
        for key, limit in limits.items():
            failures = self._failures.get(key, [])
            wait = failures[-limit] + WINDOW_SECONDS - self._clock() if len(failures) >= limit else 0
            if wait > 0:
                minutes, headers = math.ceil(wait / 60), {"Retry-After": str(math.ceil(wait))}
                detail = f"Too many attempts. Try again in {minutes} min."
                raise HttpRefusal(429, detail, "too_many_attempts", {"minutes": minutes}, headers)

    def _forget_old(self) -> None:
        oldest = self._clock() - WINDOW_SECONDS
        recent = {key: [at for at in times if at > oldest] for key, times in self._failures.items()}
        self._failures = {key: times for key, times in recent.items() if times}
