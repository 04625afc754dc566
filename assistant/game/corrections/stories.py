"""The stories that a correction leaves open, and the choice among them.

Theory of operation. A shoe says which card came, not whose it is. Once a card is missed or a key forgotten,
the screen is out of step with the table, and two things are unknown: where the slip lies among the keys, and
whether each later key was meant for the hand on the screen or for the hand really in play. Each answer gives
a script, and folding it tells a story.

How well a story fits is a count of the evidence that it contradicts, with no weights in it. Only the choice
of which to show, among those that fit equally, rests on how people usually play. That choice is journalled as
a `story` line, so no change of weights can move a stored round. The others are kept as rivals, and later
inputs go to all of them: `doubts` reports those that still fit and pay differently.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections import first_format
from assistant.game.corrections.edits import Edit, edits_of, misnamed_key
from assistant.game.corrections.misfits import misfits
from assistant.game.corrections.unlikely_play import implausibility
from assistant.game.play.fold import fold, pinned
from assistant.game.play.script import Script, Step, input_id, unpinned
from assistant.game.play.state import RoundState

MAX_RIVALS = 16
MAX_KEYS_MOVED = 16  # Stories move any number of keys up to this, or else all of them.
LONGEST_SCRIPT = 200  # A round with more steps is no real one, and only its simplest stories are tried.


_PLAINEST = i.Story()
_UPHELD = i.Story(position=1)  # A renamed card has only one position, so this names no other story.


class Telling(NamedTuple):
    """A script, and the round that it gives."""

    script: Script
    felt: RoundState
    story: i.Story = _PLAINEST

    @property
    def misfit(self) -> tuple[int, int]:
        """The stated hands that it contradicts; and the cards, keys and sweep that it has no place for."""
        felt = self.felt
        swept_too_soon = felt.seen_swept and felt.phase not in ("settled", "waiting") and not felt.stalled
        return len(felt.overruled), len(misfits(felt)) + swept_too_soon


class Rivals(NamedTuple):
    """The stories that are not shown, each as it stood after input `since`."""

    scripts: tuple[Script, ...] = ()
    since: int = 0

    def continued(self, shown: Script) -> Iterator[Script]:
        """With the steps that came later. Their keys went by the screen, or by the table."""
        later = [step for step in shown if input_id(step.id) > self.since]
        loose = [unpinned(step) for step in later]
        for script in self.scripts:
            yield script + later
            if loose != later:
                yield script + loose


def tell(script: Script, like: RoundState, story: i.Story = _PLAINEST) -> Telling:
    felt = fold(script, like.rules, like.carryover)
    return Telling(pinned(script, felt), felt, story)


def moving_keys(script: Script, slip: int, count: int | None = None) -> Script:
    """The first keys after the slip, or all of them, go to whichever hand is then in turn."""
    keys = [at for at in range(slip, len(script)) if unpinned(script[at]) is not script[at]][:count]
    return [unpinned(step) if at in keys else step for at, step in enumerate(script)]


def tellings(edits: Iterable[Edit], felt: RoundState, simplest: bool = False) -> list[Telling]:
    """Each different story once. The simplest move no key, or all."""
    found: dict[tuple[Step, ...], Telling] = {}
    for edit in edits:
        for moved in _counts_of_keys(edit, simplest or len(edit.script) > LONGEST_SCRIPT):
            script = moving_keys(edit.script, edit.slip or 0, moved)
            told = tell(script, felt, i.Story(edit.position, moved, edit.late))
            if all(step.id != edit.needs for step in told.felt.lapsed + told.felt.ignored):
                found.setdefault(tuple(told.script), told)
    return list(found.values())


def _counts_of_keys(edit: Edit, simplest: bool) -> list[int]:
    later = [] if edit.slip is None else edit.script[edit.slip :]
    keys = sum(unpinned(step) is not step for step in later)
    return list(dict.fromkeys([0, keys, *(() if simplest else range(1, min(keys, MAX_KEYS_MOVED + 1)))]))


def stories_of(
    script: Script, felt: RoundState, correction: i.Input, id: int, simplest: bool = False
) -> list[Telling]:
    """Every way in which a correction can be taken. There is none if it does not fit."""
    edits = edits_of(script, felt, correction, id, first_format=False)
    found = tellings(edits, felt, simplest)
    match correction:
        case i.LateInput(i.Decision() as key, before) if not found:
            return tellings(misnamed_key(script, felt, key, before, id), felt, simplest)
        case i.SetFace() if found:
            return found + _refusals_upheld(found[0], felt)
    return found


def _refusals_upheld(renamed: Telling, before: RoundState) -> list[Telling]:
    """A double or split that the screen refused may have been refused at the table too."""
    refused = {
        misfit.id
        for misfit in misfits(before)
        if misfit.kind == "refused_key" and misfit.box and isinstance(misfit.input, i.Decision)
    }
    revived = refused - {misfit.id for misfit in misfits(renamed.felt)}
    return (
        [tell([step for step in renamed.script if step.id not in revived], before, _UPHELD)]
        if revived
        else []
    )


def likeliest(found: list[Telling], correction: i.Input, before: RoundState) -> Telling:
    """`fix` leaves each key with its hand. A ruling moves as few cards as it can."""
    if isinstance(correction, i.SetFace) or len(found) == 1:
        return found[0]
    ruled = isinstance(correction, i.Ruling)
    return min(
        found,
        key=lambda told: (ruled and len(moves(before, told.felt)), told.misfit, implausibility(told.felt)),
    )


def as_first_chosen(edits: list[Edit], felt: RoundState) -> list[Telling]:
    """The story that version 1 of the journal meant, which named none."""
    found = tellings(edits, felt, simplest=True)
    return sorted(found, key=lambda told: first_format.implausibility(told.felt))[:1]


def rivals_among(found: Iterable[Telling], shown: Telling, since: int) -> Rivals:
    """The best fits are kept, and some worse: a further correction may yet make those fit."""
    others = {tuple(told.script): told for told in found if told.script != shown.script}
    best = sorted(others.values(), key=lambda told: told.misfit)[:MAX_RIVALS]
    return Rivals(tuple(told.script for told in best), since)


def moves(before: RoundState, after: RoundState) -> dict[int, str | None]:
    """The cards that lie in another hand than before, by id, each with where it lay."""
    lay = {card.id: card for card in before.cards if card.hand or not before.stalled}
    return {
        card.id: str(was.place) if was.place else None
        for card in after.cards
        if (was := lay.get(card.id)) and was.hand_number != card.hand_number
    }
