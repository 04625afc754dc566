"""Telling a device that has run wild from a quick dealer."""

BURST = 120  # Messages at once: two decks tipped through for a check.
PER_SECOND = 60
ADVICE = f"The device sends more than {PER_SECOND} cards a second, so none is played. Turn it off and on."


class FloodGate:
    """Each message costs the table a disk flush, and keys would wait behind them all."""

    def __init__(self) -> None:
        self.is_shut = False
        self._allowance, self._at = float(BURST), 0.0

    def wait_until(self, at: float) -> None:
        self._allowance = min(BURST, self._allowance + (at - self._at) * PER_SECOND)
        self._at = at
        self.is_shut = self.is_shut and self._allowance < BURST

    def admits(self) -> bool:
        self.is_shut = self.is_shut or self._allowance < 1
        self._allowance = max(0, self._allowance - 1)
        return not self.is_shut
