"""One round: its script, the felt that the script gives, and the way back for `undo`."""

from dataclasses import replace
from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections import edits
from assistant.game.corrections.rulings import GivenRuling, ruled
from assistant.game.corrections.undo import UndoHistory
from assistant.game.faces import Place
from assistant.game.kinds import (
    Fault,
    NoticeKind,
    Status,
)
from assistant.game.play.carryover import carry_over, steps_after_result
from assistant.game.play.fold import fold, refuse, take
from assistant.game.play.hidden_cards import HiddenCards
from assistant.game.play.script import Carryover, Script, Step
from assistant.game.rules import Rules

# A real round stays far below these. They bound the work of folding it again. What comes beyond them is
# still journalled, and the round carries the notice `overflow`.
MAX_CARDS = 300
MAX_STEPS = 2000
MAX_ALERTS = 400
MAX_REFUSALS = 100
MAX_CORRECTIONS = 100
MAX_RULINGS = 50

COMMONPLACE = (i.Draw, i.Decision, i.Bet)
_PASSED_BY_UNDO = (i.Shuffle, i.BurnDue, i.Dismissal)
_SHOE_SIGNALS = (i.CUT, i.EMPTY, i.NO_BURN)


class Correction(NamedTuple):
    id: int
    input: i.Input
    fault: Fault | None


class Round:
    """With `blank`, it is only a place to keep the shoe and stray cards until a round opens."""

    def __init__(self, number: int, rules: Rules, carryover: Carryover, *, blank: bool = False) -> None:
        self.number = number
        self.rules = rules
        self.carryover = carryover
        self.blank = blank
        self.dealer_name: str | None = None
        self.ids: list[int] = []
        self.script: Script = []
        self.felt = fold((), rules, carryover)
        self.corrections: list[Correction] = []
        self.rulings: list[GivenRuling] = []
        self.moves: dict[int, Place | None] = {}  # Where the last correction took cards from, by id.
        self.dismissed: set[tuple[str, int | None]] = set()  # Questions, each with its card's id.
        self.notices: list[NoticeKind] = []
        self.removed = False
        self._undo = UndoHistory()
        self._hidden = HiddenCards()
        self._handed_over: frozenset[int] = frozenset()
        self._carried_over: Carryover | None = None

    @property
    def status(self) -> Status:
        return self.felt.status

    @property
    def finished(self) -> bool:
        felt = self.felt
        return (felt.phase == "settled" or felt.closed or felt.void) and not (self.removed or self.blank)

    def apply(self, input: i.Input, id: int) -> None:
        self.ids.append(id)
        if isinstance(input, COMMONPLACE):
            self._append(Step(id, input))
            return
        self._carried_over = None
        if isinstance(input, i.Ruling):
            self._rule(input, id)
        elif isinstance(input, i.Dismissal):
            self._dismiss(input, id)
        elif isinstance(input, i.DuplicateTag):
            if card := edits.card_at(self.felt, input.number):
                self._append(Step(id, i.DuplicateTag(card.id)), undoable=False)
        elif input == i.FAULT:
            self.notice("fault")
        elif input == i.GAP:
            self.notice("gap")
            self.dismissed.discard(("cards_missing", None))
        elif isinstance(input, i.Disagreement) or getattr(input, "by_reader", False):
            self._annotate(input, id)
        elif not edits.is_correction(input, self.felt):
            self._append_other(Step(id, input))
        elif not self._correct(input, id):
            self._append(Step(id, input))

    def notice(self, kind: NoticeKind) -> None:
        if kind not in self.notices:
            self.notices.append(kind)

    def _append(self, step: Step, undoable: bool = True) -> bool:
        felt, input = self.felt, step.input
        full = len(self.script) >= MAX_STEPS or len(felt.flags) >= MAX_ALERTS
        full = full or (len(felt.cards) >= MAX_CARDS and isinstance(input, i.Draw))
        if full and not self._is_a_way_out(input):
            self.notice("overflow")
            return False
        fits = take(felt, step)
        if not fits and len(felt.flags) >= MAX_REFUSALS:
            self.notice("overflow")
            return False
        self._carried_over = None
        if not fits:
            step = Step(step.id, input, "refused")
            refuse(felt, step)
        elif felt.pins:
            step = Step(step.id, felt.pins.pop(step.id))
        self.script.append(step)
        if undoable:
            self._undo.add(step.id)
        return fits

    def _is_a_way_out(self, input: i.Input) -> bool:
        """What a full round still takes, so that the next one can always open."""
        felt = self.felt
        if isinstance(input, i.Draw):
            return not felt.cards
        if input == i.ABANDON:
            return bool(felt.boxes) and not felt.abandoned
        return input == i.SWEEP

    def _append_other(self, step: Step) -> None:
        input, felt = step.input, self.felt
        if input == i.SWEEP and (felt.over or not felt.cards):
            return
        if isinstance(input, i.Repeat) and input.reclaim:
            before = self.script.copy()
            if self._append(step, undoable=False):
                self._undo.add(step.id, before)
                self._adopt(edits.corrected(self.script, felt, i.RECLAIM, step.id) or self.script)
            return
        corrects = bool(felt.cards) and self._corrects_a_stake(input)
        fits = self._append(step, not isinstance(input, _PASSED_BY_UNDO) and input not in _SHOE_SIGNALS)
        if fits and corrects:
            self.corrections.append(Correction(step.id, input, "keypad"))

    def _corrects_a_stake(self, input: i.Input) -> bool:
        if not isinstance(input, i.Stake):
            return isinstance(input, i.Clear)
        box = self.felt.boxes.get(input.box)
        bettor = box.bettors.get(input.bettor) if box else None
        return bettor is not None and bettor.confirmed and bettor.stake not in (None, input.amount)

    def _correct(self, correction: i.Input, id: int, by_ruling: bool = False) -> bool:
        if self.blank and not self.felt.cards:
            return False
        if len(self.corrections) >= MAX_CORRECTIONS + len(self.rulings) + by_ruling:
            self.notice("overflow")
            return True
        script = edits.corrected(self.script, self.felt, correction, id)
        if script is None:
            return False
        card = edits.card_at(self.felt, getattr(correction, "number", None))
        if card and isinstance(correction, i.SetFace):
            self._hidden.note_naming(id, card.id)
        if card and isinstance(correction, i.Removal) and correction.kind == "drop" and self.felt.hides(card):
            self._hidden.note_withdrawal(card.id, self.felt)
        self._undo.add(id, self.script)
        # Giving a suit or a ten to a card named by value corrects nobody.
        refines = (
            card is not None and isinstance(correction, i.SetFace) and card.fixed and not card.face.whole
        )
        self.corrections.append(Correction(id, correction, None if refines else edits.fault_of(correction)))
        before = {card.id: card.place for card in self.felt.cards if card.place or not self.felt.stalled}
        self._adopt(script)
        self.moves = {
            card.id: before[card.id]
            for card in self.felt.cards
            if card.id in before and not _same_hand(before[card.id], card.place)
        }
        return True

    def own_steps(self) -> Script:
        return [step for step in self.script if step.id not in self._handed_over]

    def _adopt(self, script: Script) -> None:
        self.script = script
        self.felt = fold(self.own_steps(), self.rules, self.carryover)
        pins = self.felt.pins
        self.script = [step._replace(input=pins[step.id]) if step.id in pins else step for step in script]
        pins.clear()
        self._carried_over = None

    def _annotate(self, input: i.Input, id: int) -> None:
        """A reader says more of an earlier card. That is no correction, so `undo` does not take it back."""
        assert isinstance(input, i.SetFace | i.SetPlace | i.Disagreement)
        card = edits.card_at(self.felt, input.number)
        if not card:
            return
        if not isinstance(input, i.SetPlace):
            self._hidden.note_naming(id, card.id)
            if card.fixed:
                return

        def edit(draw: i.Draw) -> i.Draw:
            if isinstance(input, i.SetPlace):
                return replace(draw, place=input.place, sideways=input.sideways)
            return draw.named(input.face) if isinstance(input, i.SetFace) else draw.doubted(*input.faces)

        if edit(card.draw) == card.draw:
            return
        self._undo.rewrite(lambda script: edits.edited(script, card.id, edit))
        self._adopt(edits.edited(self.script, card.id, edit))

    def _dismiss(self, dismissal: i.Dismissal, id: int) -> None:
        card = edits.card_at(self.felt, dismissal.number)
        if dismissal.question == "new_shoe":
            self._append(Step(id, dismissal), undoable=False)
        elif dismissal.question == "moved":
            self.moves = {}
        else:
            self.dismissed.add((dismissal.question, card.id if card else None))

    def _rule(self, ruling: i.Ruling, id: int) -> None:
        if len(self.rulings) >= MAX_RULINGS:
            self.notice("overflow")
            return
        if ruling.amendment and edits.is_correction(ruling.amendment, self.felt):
            applied = self._correct(ruling.amendment, id, by_ruling=True)
        else:
            script = ruled(self.script, self.felt, ruling, id)
            applied = script is not None
            self._adopt(script or self.script)
        self.rulings.append(GivenRuling(id, ruling, applied))
        if applied:
            self._undo.clear()  # The croupier cannot undo a ruling, nor what it judged.

    @property
    def undoable(self) -> bool:
        return bool(self._undo)

    def undo(self, id: int) -> None:
        self.ids.append(id)
        if not self._undo:
            return
        undone, script = self._undo.take_back(self.script)
        self._hidden.note_withdrawal(undone, self.felt)
        self.corrections = [correction for correction in self.corrections if correction.id != undone]
        self.moves = {}
        self.removed = undone == self.ids[0] and not self.blank
        self._adopt(script)

    def close(self, id: int) -> None:
        """The next round opens."""
        step = Step(id, i.SWEEP)
        if self.felt.phase != "settled":
            self._carried_over = None
        take(self.felt, step)
        self.script.append(step)

    def reopen(self, id: int, later: Script) -> None:
        """The round that input `id` opened is gone, but what it saw happen to the shoe still happened."""
        self._handed_over = frozenset()
        self._adopt([step for step in self.script if step.id != id] + later)

    def hand_over(self, ids: frozenset[int]) -> bool:
        """Gives these steps up to the next round, and says whether that is news."""
        if ids == self._handed_over:
            return False
        self._handed_over = ids
        self._adopt(self.script)
        return True

    def name_dealer(self, name: str) -> None:
        self.dealer_name = name

    def adopt_rules(self, rules: Rules) -> None:
        self.rules = rules
        self._adopt(self.script)

    def hidden_ids(self) -> set[int]:
        return self._hidden.ids(self.felt)

    def carry_over(self) -> Carryover:
        if self._carried_over is None:
            unseen = self.hidden_ids() if self._hidden.any_withdrawn or self.felt.hole_hidden else None
            self._carried_over = carry_over(self.felt, self.script, self.blank, unseen)
        return self._carried_over

    def steps_after_result(self) -> tuple[Step, ...]:
        return steps_after_result(self.felt, self.script, self.blank)


def _same_hand(was: Place | None, now: Place | None) -> bool:
    """A box's only hand and the first of its split hands are one place."""
    return (was and (was.box, was.hand or 1)) == (now and (now.box, now.hand or 1))
