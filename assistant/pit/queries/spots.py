"""The pictures that a round keeps of its betting spots, and the two that bear out an alert about one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.follow.follower import FIRST_CARD, SETTLEMENT, is_spot_picture, spot_picture
from assistant.game import inputs as i
from assistant.pit.queries.steps import Step


class Spots:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._named = {step.line: step for step in steps if step.kind == "felt"}
        self._seen = [(seen, step) for step in steps if isinstance(seen := _said(step), i.Stacks)]
        self.changes = {step.entry.seq for _, _, step in self._changes()}

    def belongs_to_the_timeline(self, step: Step) -> bool:
        """A spot's own pictures are shown apart, and most of its lines only say that time passed."""
        if step.kind == "felt":
            return not is_spot_picture(step.line)
        return not isinstance(_said(step), i.Stacks | i.StacksFinal) or step.entry.seq in self.changes

    def at(self, box: int, moment: str) -> Step | None:
        return self._named.get(spot_picture(box, moment))

    def before_and_after(self, kind: str, box: int) -> tuple[Step | None, Step | None]:
        changes = [(old, new, step) for old, new, step in self._changes() if new.box == box]
        if kind == "late_bet":
            late = [step for old, new, step in changes if new.changed > old.changed or new.added > old.added]
            return self.at(box, FIRST_CARD), late[-1] if late else None
        moved = [step for old, new, step in changes if new.given != old.given]
        swept = [step for seen, step in self._seen if seen.box == box and seen.swept]
        return self.at(box, SETTLEMENT), next(iter(moved[-1:] + swept), None)

    def _changes(self) -> Iterator[tuple[i.Stacks, i.Stacks, Step]]:
        last: dict[int, i.Stacks] = {}
        for seen, step in self._seen:
            old, last[seen.box] = last.get(seen.box, i.Stacks(seen.box, seen.staked)), seen
            if replace(old, swept=seen.swept) != seen:
                yield old, seen, step


def _said(step: Step) -> i.Input | None:
    return step.input.input if isinstance(step.input, i.Answer) else step.input
