"""What `undo` can take back in a round."""

from collections.abc import Callable

from assistant.game.play.script import Script


class UndoHistory:
    def __init__(self) -> None:
        self._inputs: list[tuple[int, Script | None]] = []

    def __bool__(self) -> bool:
        return bool(self._inputs)

    def add(self, id: int, before: Script | None = None) -> None:
        """Give the script from before an input that did more than add one step to it."""
        self._inputs.append((id, before))

    def clear(self) -> None:
        self._inputs.clear()

    def rewrite(self, edit: Callable[[Script], Script]) -> None:
        """Makes a change outlast any undo."""
        self._inputs = [(id, before and edit(before)) for id, before in self._inputs]

    def take_back(self, script: Script) -> tuple[int, Script]:
        """The last input's id, and the script without it. Later steps that cannot be undone stay."""
        undone, before = self._inputs.pop()
        if before is None:
            return undone, [step for step in script if step.id != undone]
        return undone, before + [step for step in script if step.id > undone]
