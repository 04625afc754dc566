"""What `undo` can take back in a round."""

from collections.abc import Callable
from typing import NamedTuple

from assistant.game.corrections.stories import Rivals
from assistant.game.play.script import Script


class Stories(NamedTuple):
    shown: Script
    rivals: Rivals

    def rewritten(self, edit: Callable[[Script], Script]) -> "Stories":
        return Stories(edit(self.shown), self.rivals._replace(scripts=tuple(map(edit, self.rivals.scripts))))


class UndoHistory:
    def __init__(self) -> None:
        self._inputs: list[tuple[int, Stories | None]] = []

    def __bool__(self) -> bool:
        return bool(self._inputs)

    def add(self, id: int, before: Stories | None = None) -> None:
        """Give the stories from before an input that did more than add one step to them."""
        self._inputs.append((id, before))

    def clear(self) -> None:
        self._inputs.clear()

    @property
    def last(self) -> int | None:
        return self._inputs[-1][0] if self._inputs else None

    def keep_last(self) -> None:
        """Undo will pass over the last input, and stop short of any that would bring back older stories."""
        del self._inputs[-1:]
        restoring = [place for place, (_, before) in enumerate(self._inputs, 1) if before]
        del self._inputs[: max(restoring, default=0)]

    def rewrite(self, edit: Callable[[Script], Script]) -> None:
        """Makes a change outlast any undo."""
        self._inputs = [(id, before and before.rewritten(edit)) for id, before in self._inputs]

    def take_back(self, now: Stories) -> tuple[int, Stories]:
        """The last input's id, and the stories without it. Later steps that cannot be undone stay."""
        undone, before = self._inputs.pop()
        if before is None:
            return undone, now._replace(shown=[step for step in now.shown if step.id != undone])
        return undone, before._replace(shown=before.shown + [step for step in now.shown if step.id > undone])
