"""Looking for the slip behind a hand that had to be restated, or behind a card or key with no place.

`holds` puts one hand right and leaves the others. But the slip that spoiled that hand may have shifted
them too. So each single slip is tried, and those that give the stated hand by themselves are stories.
"""

from collections.abc import Iterator

from assistant.game import inputs as i
from assistant.game.corrections.edits import letting_stand
from assistant.game.corrections.stories import (
    LONGEST_SCRIPT,
    MAX_RIVALS,
    Telling,
    moving_keys,
    tell,
    tellings,
)
from assistant.game.faces import UNREAD, Face
from assistant.game.play.fold import fold, take
from assistant.game.play.script import Mark, Script, Step, card_id
from assistant.game.play.state import Overruled, RoundState
from assistant.game.play.stated_cards import leftover, may_be
from assistant.game.play.statements import agrees

MAX_SLIPS = 3
MAX_STORIES_EXTENDED = 4  # Of those that explain as much, so many are searched for a further slip.
MAX_MISFITS = 6  # With more cards and keys out of place than this, no single key explains them.

Slip = tuple[Script, int]  # A script as it would be without the slip, and the index at which it differs.


class Explainer:
    """It remembers its searches, since a round asks the same again after each further input."""

    def __init__(self) -> None:
        self._found: dict[tuple[tuple[Step, ...], i.StatedBox], list[Slip]] = {}

    def best_fits(self, stories: list[Telling]) -> list[Telling]:
        """The stories, with as many slips as it takes to explain the statements, that contradict least."""
        stories = [_latest_statements(told) for told in stories]
        for _ in range(MAX_SLIPS):
            stories.sort(key=lambda told: told.misfit)
            least = len(stories[0].felt.overruled)
            nearest = [told for told in stories if len(told.felt.overruled) == least][:MAX_STORIES_EXTENDED]
            better = [
                new for told in nearest for new in self._explained(told) if len(new.felt.overruled) < least
            ]
            if not better:
                break
            stories = better
        best = min(told.misfit for told in stories)
        return [told for told in stories if told.misfit == best][: 4 * MAX_RIVALS]

    def _explained(self, told: Telling) -> Iterator[Telling]:
        """A supervisor may rule what no slip would give, so each ruling is tried by itself."""
        overruled = told.felt.overruled if _can_shift(told) else []
        ruled = [each for each in overruled if each.step.mark == "ruled"]
        for target in [each for each in overruled if each not in ruled][:1] + ruled[-MAX_SLIPS:]:
            yield from self._explaining(told, target)

    def _explaining(self, told: Telling, target: Overruled) -> Iterator[Telling]:
        at = next(at for at, step in enumerate(told.script) if step is target.step)
        before, rest = told.script[:at], told.script[at:]
        key = tuple(before), target.box
        if key not in self._found:
            self._found[key] = list(_giving(before, target.box, target.step.id, told.felt))
        for script, _ in self._found[key]:
            yield tell(script + rest, told.felt)
            if (loose := moving_keys(rest, 0)) != rest:
                yield tell(script + loose, told.felt)


def forgotten_keys(told: Telling) -> list[Telling]:
    """The stories in which one key was missed, late or pressed by mistake, and that fit better for it."""
    if not 0 < told.misfit[1] <= MAX_MISFITS or not _can_shift(told):
        return []
    # A key before a restated hand is for the explainer to find.
    start = told.script.index(told.felt.overruled[-1].step) + 1 if told.felt.overruled else 0
    slips = _key_slips(told.script, told.felt, card_id(told.script[0].id, 0))
    found = [tell(script, told.felt) for slip in slips if slip[1] >= start for script in _readings(*slip)]
    best = min((each.misfit for each in found), default=told.misfit)
    return [each for each in found if each.misfit == best < told.misfit]


def played_anyway(told: Telling, refused: int) -> list[Telling]:
    """The stories in which a decision that the screen refused was made at the table all the same."""
    found = (
        tellings([letting_stand(told.script, refused)], told.felt, simplest=True) if _can_shift(told) else []
    )
    return [each for each in found if each.misfit < told.misfit]


def _can_shift(told: Telling) -> bool:
    """Cards that were seen to land stay where they landed, whatever was missed."""
    unplaced = (isinstance(step.input, i.Draw) and not step.input.place for step in told.script)
    return len(told.script) <= LONGEST_SCRIPT and any(unplaced)


def _latest_statements(told: Telling) -> Telling:
    """A hand may be put right a card at a time. Until play goes on, only its last statement counts.

    A ruling replaces none, since that would end doubts about other boxes that nobody has answered.
    """
    script: Script = []
    restated: set[int] = set()
    for step in reversed(told.script):
        if isinstance(step.input, i.Holds):
            latest = step.input.without(*restated)
            restated.update(() if step.mark == "ruled" else latest.numbers)
            if not latest.boxes:
                continue
            step = step if latest == step.input else step._replace(input=latest)
        elif isinstance(step.input, i.Draw | i.Decision):
            restated = set()
        script.append(step)
    script.reverse()
    return told if script == told.script else tell(script, told.felt)


def _giving(script: Script, stated: i.StatedBox, id: int, like: RoundState) -> Iterator[Slip]:
    """The single slips without which the box would be as stated."""
    felt = fold(script, like.rules, like.carryover)
    wanted = [face for hand in stated.hands for face in hand.faces]
    forbidden = any(alert.stated and alert.box == stated.box for alert in like.flags)
    slips = (
        *_card_slips(script, felt, stated.box, wanted, card_id(id, 0)),
        *_key_slips(script, felt, card_id(id, 0), "forced" if forbidden else ""),
    )
    # A slip that comes after the box's first wrong card cannot account for it.
    ours = (card for hand in felt.hands_of(stated.box) for card in hand.cards if not felt.hides(card))
    wrong = {card.id for card in ours if not any(may_be(face, card.face) for face in wanted)}
    statements = [at for at, step in enumerate(script) if isinstance(step.input, i.Holds)]
    last = (
        len(script)
        if statements
        else next((at for at, step in enumerate(script) if step.id in wrong), len(script))
    )
    for slip in slips:
        for reading in _readings(*slip) if slip[1] <= last else ():
            if _gives(reading, stated, wanted, like):
                yield reading, slip[1]


def _readings(script: Script, slip: int) -> list[Script]:
    is_forced = slip < len(script) and script[slip].mark == "forced"  # Moving that key would unforce it.
    loose = moving_keys(script, slip + is_forced)
    return [script] if loose == script else [loose, script]


def _gives(script: Script, stated: i.StatedBox, wanted: list[Face], like: RoundState) -> bool:
    """Most slips give the box a wrong card early on, and are dropped there."""
    felt = RoundState(like.rules, like.carryover)
    for step in script:
        dealt = len(felt.cards)
        take(felt, step)
        card = felt.cards[-1] if len(felt.cards) > dealt else None
        ours = card and card.hand and card.hand.box == stated.box and not felt.hides(card)
        if card and ours and not any(may_be(face, card.face) for face in wanted):
            return False
    return agrees(felt, stated)


def _card_slips(script: Script, felt: RoundState, box: int, wanted: list[Face], id: int) -> Iterator[Slip]:
    """A card that was missed, misread or never there."""
    held = [card for hand in felt.hands_of(box) for card in hand.cards]
    missing = list(dict.fromkeys(leftover(wanted, [card.face for card in held])[0]))
    draws = _draws(script, felt)
    if not draws:
        return
    deal_ends = _end_of_deal(draws, felt)
    for at in range(draws[0], len(script) + 1):
        # A card missed in the deal shifts this box whoever got it, so its face may be unknown.
        for face in [*missing, UNREAD] if at <= deal_ends else missing:
            yield [*script[:at], Step(id, i.Draw(face), "added"), *script[at:]], at
    for at in draws:
        yield script[:at] + script[at + 1 :], at
    ours = {card.id for card in held}
    for at in (at for at in draws if script[at].id in ours):
        for face in missing:
            yield [*script[:at], Step(script[at].id, i.Draw(face), "added"), *script[at + 1 :]], at


def _key_slips(script: Script, felt: RoundState, id: int, mark: Mark = "") -> Iterator[Slip]:
    """A key that was forgotten, pressed by mistake, or pressed only after its card."""
    draws = _draws(script, felt)
    kinds = i.DECISIONS if felt.rules.surrender != "none" else i.DECISIONS[:-1]
    for at in range(_end_of_deal(draws, felt) + 1, len(script) + 1):
        step = script[at] if at < len(script) else None
        if step is None or isinstance(step.input, i.Draw | i.Decision):
            yield from (
                ([*script[:at], Step(id, i.Decision(kind), mark), *script[at:]], at) for kind in kinds
            )
        if step and isinstance(step.input, i.Decision):
            yield script[:at] + script[at + 1 :], at
            if at - 1 in draws:
                yield [*script[: at - 1], step, script[at - 1], *script[at + 1 :]], at - 1


def _draws(script: Script, felt: RoundState) -> list[int]:
    """Where the round's cards are in the script. Burns are left out."""
    ids = {card.id for card in felt.cards}
    return [at for at, step in enumerate(script) if step.id in ids]


def _end_of_deal(draws: list[int], felt: RoundState) -> int:
    dealt = draws[: 2 * len(felt.boxes) + felt.dealer_dealt]
    return dealt[-1] if dealt else 0
