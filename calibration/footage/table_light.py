"""What happens to the light at a table: steps of exposure and colour, and people's shadows."""

import math
from random import Random

from calibration.footage.table_film import WHITE, Shadow, Tint

_TINTS = (WHITE, WHITE, (0.5, 0.8, 1.0), (0.7, 0.9, 1.0), (1.0, 0.9, 0.72), (0.75, 1.0, 0.88))
_SHADOW_SPEED = 900.0  # Millimetres a second.
_SHADOW_TRAVEL = 700.0


class LightSteps:
    """Lamps are switched, or exposure and white balance jump, from one frame to the next."""

    def __init__(self, a_minute: float, random: Random) -> None:
        self._rate, self._random = a_minute / 60, random
        self._gain, self._tint = 1.0, WHITE
        self._next = random.expovariate(self._rate) if a_minute else math.inf

    def at(self, clock: float) -> tuple[float, Tint]:
        if clock >= self._next:
            self._next = clock + self._random.expovariate(self._rate)
            self._gain, self._tint = self._random.uniform(0.68, 1.12), self._random.choice(_TINTS)
        return self._gain, self._tint


class PassingShadows:
    """Someone leans over the table, stays a while and draws back."""

    def __init__(self, share_of_time: float, random: Random) -> None:
        self._share, self._random = share_of_time, random
        self._shadow: Shadow | None = None
        self._start = self._stop = 0.0

    def at(self, clock: float) -> tuple[Shadow, ...]:
        uniform = self._random.uniform
        if clock >= self._stop:
            self._start, self._stop = clock, clock + uniform(2, 9)
            shadow = Shadow((uniform(-550, 550), uniform(-60, 480)), uniform(130, 260), uniform(0.45, 0.7))
            self._shadow = shadow if self._random.random() < self._share else None
        if not self._shadow:
            return ()
        away = max(0, _SHADOW_TRAVEL - _SHADOW_SPEED * min(clock - self._start, self._stop - clock))
        (x, y), radius, light = self._shadow
        return (Shadow((x, y + math.copysign(away, y - 150)), radius, light),)
