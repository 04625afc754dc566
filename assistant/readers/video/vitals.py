"""What a live camera's pictures say of its health: their rate, their age, and whether they change."""

import math
from collections import deque

import numpy as np

from assistant.readers.sightings import Health
from assistant.readers.video.messages import CameraConfig
from assistant.readers.video.watcher import Image, Picture

SILENT_SECONDS = 2.0
FROZEN_SECONDS = 4.0
SLOWEST_FPS = 8.0
FEWEST_LOOKS = 2.9  # At the quickest card. With fewer it may pass unseen.
LATE_SECONDS, CAUGHT_UP_SECONDS = 2.0, 0.5
RATE_SECONDS = 2.0


class Vitals:
    """Since the source was last opened."""

    def __init__(self, config: CameraConfig) -> None:
        self._config = config
        self._times: deque[float] = deque()
        self._sample: Image | None = None
        self._changed_at = self._seen_at = math.inf
        self._repeated_whole = self._damaged = self._late = False

    @property
    def fps(self) -> float:
        """0 until there are enough pictures to tell."""
        span = self._times[-1] - self._times[0] if self._times else 0.0
        return (len(self._times) - 1) / span if span >= RATE_SECONDS / 2 else 0.0

    def note(self, picture: Picture, now: float) -> float:
        """Gives for how long the picture had been frozen, if this one ends that."""
        image, at, key, self._damaged = picture
        sample, frozen_for = image[::7, ::7].copy(), 0.0
        if self._sample is not None and np.array_equal(sample, self._sample):
            self._repeated_whole |= key
        else:
            frozen_for = at - self._changed_at if self._is_frozen else 0.0
            self._sample, self._changed_at, self._repeated_whole = sample, at, False
        if self._times and at - self._times[-1] > SILENT_SECONDS:  # A hole is reported, and is no rate.
            self._times.clear()
        self._times.append(at)
        while len(self._times) > 2 and at - self._times[1] > RATE_SECONDS:
            self._times.popleft()
        self._seen_at = now
        self._late = now - at - self._config.delay > (CAUGHT_UP_SECONDS if self._late else LATE_SECONDS)
        return frozen_for

    def silence(self, now: float) -> Health | None:
        source = self._config.source
        if now - self._seen_at < SILENT_SECONDS:
            return None
        if source.kind == "stream":  # Its pictures may yet come. If not, the connection times out.
            return Health(0.0, "warning", "delayed", f"{source} is held up; check the network")
        return Health(0.0, "down", "frozen", f"{source} is connected but sends no pictures")

    def troubles(self) -> list[Health]:
        source, found = self._config.source, []
        if self._is_frozen:
            same = f"{source} keeps sending the very same picture"
            found.append(Health(0.0, "warning", "frozen", same, lossy=source.kind != "file"))
        if self._damaged:
            advice = "check its cable and the network"
            found.append(
                Health(0.0, "warning", "damaged", f"{source} sends damaged pictures; {advice}", True)
            )
        too_few = FEWEST_LOOKS / self._config.longest_gap
        if 0 < self.fps < (slowest := max(SLOWEST_FPS, too_few)):
            advice = "give it more light, a smaller picture or a less busy computer"
            slow = f"{source} is read at under {slowest:.0f} fps; {advice}"
            found.append(Health(0.0, "warning", "slow", slow, lossy=self.fps < too_few))
        if self._late:
            late = f"{source} is read late; if that lasts, give it a smaller picture or a less busy computer"
            found.append(Health(0.0, "warning", "delayed", late))
        return found

    @property
    def _is_frozen(self) -> bool:
        """A sensor has noise, though an encoder may drop it between key frames. A loop may have none."""
        long = self._repeated_whole and self._times[-1] - self._changed_at > FROZEN_SECONDS
        return long and not self._config.loop
