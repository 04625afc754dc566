"""One round: its script, the state that the script gives, and how each input changes them.

Theory of operation. `script` is the round's inputs after corrections, and `felt` is what they fold to. Most
inputs add one step to both (`_append`). A numbered correction rewrites the script, often in several possible
ways: one is shown, and the rest are kept as rivals (`choose`). Doubts and the carryover are worked out when
asked for, and kept until the next change. An `id` is always that of the journal entry that holds the input.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from assistant.game import inputs as i
from assistant.game.classify import corrects
from assistant.game.corrections import edits, options, stories
from assistant.game.corrections.doubts import Doubt, doubts
from assistant.game.corrections.explanations import Explainer
from assistant.game.corrections.record import (
    Correction,
    corrects_a_stake,
    fault_of,
    names_a_stake,
    only_adds_detail,
)
from assistant.game.corrections.rulings import Rulings
from assistant.game.corrections.stories import Rivals, Telling
from assistant.game.corrections.suspicions import Suspicions
from assistant.game.corrections.undo import Stories, UndoHistory
from assistant.game.kinds import NoticeKind, Status
from assistant.game.ledger.account import Occasion
from assistant.game.ledger.ledger import Ledger
from assistant.game.play import limits, stakes
from assistant.game.play.carryover import carry_over, steps_after_result
from assistant.game.play.fold import fold, pinned, refusal, refuse, take
from assistant.game.play.hidden_cards import HiddenCards
from assistant.game.play.script import Carryover, Mark, Script, Step
from assistant.game.raises import Raises
from assistant.game.rules import Rules
from assistant.game.sensor import SensorReports

COMMONPLACE = (i.Draw, i.Decision, i.Bet)  # Most of a night's inputs. Each only adds a step.

_RIVALS_CORRECTED = 8  # A further correction is tried on so many of the best rivals.


class Round:
    """With `blank`, it is only a place to keep the shoe and stray cards until a round opens."""

    def __init__(self, number: int, rules: Rules, carryover: Carryover, *, blank: bool = False) -> None:
        self.number = number
        self.blank = blank
        self.dealer_name: str | None = None
        self.relieved_by: list[str] = []  # Dealers who took over in mid-round.
        # Each with the id of their first input, and whether the camera had seen the boxes paid by then.
        self.came_after_result: dict[str, tuple[int, bool]] = {}
        self.opened_by: int | None = None  # The input's id.
        self.removed = False  # That input was undone.
        self.script: Script = []
        self.felt = fold((), rules, carryover)
        self.corrections: list[Correction] = []
        self.moves: dict[int, str | None] = {}  # Where the last correction took cards from, by id.
        self.rulings = Rulings()
        self.notices: list[NoticeKind] = []
        self.rescans: set[int] = set()  # The numbers of the cards after which a repeat was dropped.
        self.stacks: dict[int, i.Stacks] = {}  # The camera's last word on each spot.
        self.stacks_are_final = False
        self.suspicions = Suspicions()
        self.ledger = Ledger()
        self.raises = Raises()
        self.sensor = SensorReports()
        self.earlier_rules: Rules | None = None  # From before new limits broke a stake that was down.
        self._rivals = Rivals()
        self._explainer = Explainer()
        self._undo = UndoHistory()
        self._hidden = HiddenCards()
        self._handed_over: frozenset[int] = frozenset()  # Ids of steps that the next round has claimed.
        self._doubts: list[Doubt] | None = None
        self._carried_over: Carryover | None = None

    @property
    def rules(self) -> Rules:
        return self.felt.rules

    @property
    def carryover(self) -> Carryover:
        return self.felt.carryover

    @property
    def status(self) -> Status:
        return self.felt.status

    @property
    def finished(self) -> bool:
        return self.felt.finished and not (self.removed or self.blank)

    @property
    def under_way(self) -> bool:
        return bool(self.felt.cards) and not self.finished

    @property
    def undoable(self) -> bool:
        return bool(self._undo)

    @property
    def doubts(self) -> list[Doubt]:
        if self._doubts is None:
            shown = Telling(self.own_steps(), self.felt)
            self._doubts = doubts(shown, self._rivals, self.suspicions, self._explainer)
        return self._doubts

    def own_steps(self) -> Script:
        """The script, less what the next round has claimed."""
        return (
            [step for step in self.script if step.id not in self._handed_over]
            if self._handed_over
            else self.script
        )

    def hidden_ids(self) -> set[int]:
        return self._hidden.ids(self.felt)

    def sensed_before_deal(self) -> list[i.Stake]:
        inputs = (step.input for step in self.script)
        return [input for input in inputs if isinstance(input, i.Stake) and input.verb == "sensed"]

    def steps_after_result(self) -> tuple[Step, ...]:
        return steps_after_result(self.felt, self.script, self.blank)

    def carry_over(self) -> Carryover:
        if self._carried_over is None:
            felt = self.felt
            unseen = self.hidden_ids() if self._hidden.any_withdrawn or felt.hole_hidden else None
            unexplained = bool(felt.spare) and (
                self.blank or any(d.kind == "spare_card" for d in self.doubts)
            )
            self._carried_over = carry_over(felt, self.script, self.blank, unseen, unexplained)
            if early := self.sensor.next_stakes:
                self._carried_over = replace(self._carried_over, sensed_early=tuple(early.items()))
        return self._carried_over

    def story_for(self, input: i.Input) -> i.Story | None:
        """The story that would be shown after this input, where it leaves a choice."""
        found = options.of(self.script, self.felt, input, 0)
        return stories.likeliest(found, input, self.felt).story if len(found) > 1 else None

    # Taking inputs

    def apply(self, input: i.Input, id: int, meaning: options.Meaning = options.CURRENT) -> None:
        self._forget_cached()
        if isinstance(input, COMMONPLACE):
            if not self.felt.cards:
                self.raises.note(input, self.felt)
            self._append(Step(id, input), meaning)
            self.ledger.follow_play(self.felt)
        elif isinstance(input, i.Ruling):
            self._rule(input, id, meaning)
        elif isinstance(input, i.Stacks):
            self.stacks[input.box] = input
        elif isinstance(input, i.StacksFinal):
            self.stacks_are_final = True
        elif isinstance(input, i.BalanceEntry):
            self.ledger.enter(input, self.felt)
        else:
            names = names_a_stake(input, self.felt)
            self.raises.note(input, self.felt)
            self._take(input, id, meaning)
            self.raises.note_boxes(input, self.felt)
            self.ledger.follow(self.felt, names_a_stake=names)
        self.ledger.note_busts_taken(self._held_back)

    def _rule(self, ruling: i.Ruling, id: int, meaning: options.Meaning) -> None:
        before = self.felt.finished, self.felt.closed, self._held_back()
        if self.rulings.take(self, ruling, id, meaning):
            self._undo.clear()  # The croupier cannot undo a ruling, nor what it judged.
            self.ledger.follow(self.felt, Occasion(*before, self._held_back()))

    def _held_back(self) -> set[int]:
        """The boxes whose payouts are marked as in doubt. `not_seen` comes only once they have been made."""
        boxes = {box for doubt in self.doubts if doubt.kind != "not_seen" for box in doubt.boxes}
        self._forget_cached()
        return boxes

    def set_aside(self, draw: i.Draw, id: int) -> None:
        """Keeps a card that was read while the table was not open, without playing it."""
        self._forget_cached()
        self._append(Step(id, draw, "paused"), options.CURRENT)

    @property
    def may_lack_a_spare_card(self) -> bool:
        """Cards that follow the result may begin the next round, and a reader was blind among them."""
        gap, suspicions = self.suspicions.gap, self.suspicions
        if gap is None or gap == suspicions.gap_in_play:
            return False
        return bool(self.felt.spare) and not suspicions.is_answered("cards_missing", since=gap)

    def suspect_missing_cards(self, id: int) -> None:
        self._forget_cached()
        self.suspicions.note_gap(id, in_play=not self.felt.finished)

    @property
    def last_dealer(self) -> str | None:
        return self.relieved_by[-1] if self.relieved_by else self.dealer_name

    def note_dealer(self, dealer: str | None, id: int) -> None:
        """That dealer is at the table for input `id`."""
        if dealer is None or dealer == self.last_dealer:
            return
        if self.finished:
            self.came_after_result.setdefault(dealer, (id, self.stacks_are_final))
        elif self.felt.cards or self.corrections or self.relieved_by:
            for account in self.ledger:
                account.note_relief(self.last_dealer)
            self.relieved_by.append(dealer)
        else:
            self.dealer_name = dealer

    def notice(self, kind: NoticeKind) -> None:
        if kind not in self.notices:
            self.notices.append(kind)

    def _forget_cached(self) -> None:
        self._doubts = self._carried_over = None

    def _take(self, input: i.Input, id: int, meaning: options.Meaning) -> None:
        felt = self.felt
        match input:
            case i.UNDO:
                self._take_back()
            case i.FAULT:
                self.notice("fault")
            case i.RESCAN:
                self.rescans.add(len(felt.cards))
            case i.LAGGED:
                self.suspicions.lagged = id
            case i.GAP:
                self.notice("gap")
                self.suspect_missing_cards(id)
            case i.SWEEP | i.SWEEP_UNSEEN if felt.over or not felt.cards:
                pass
            case i.ABANDON if felt.finished and self.rulings.given and not meaning.first_format:
                self._append(
                    Step(id, input, "rejected"), meaning
                )  # It would take away what a ruling left owed.
            case i.Stake(verb="sensed"):
                self._take_sensed(input, id, meaning)
            case i.WATCHED | i.PARTIAL | i.RefusedLine():
                self._append(Step(id, input), meaning, undoable=False)
            case i.Checked(boxes):
                self.suspicions.checked |= {box: felt.contents(box) for box in boxes}
            case i.Unclear():
                self.suspicions.note_unclear(input, felt, id)
            case i.Dismissal():
                self.dismiss(input, id, meaning)
            case i.DuplicateTag(number):
                if card := felt.card(number):
                    self._append(Step(id, i.DuplicateTag(card.id)), meaning, undoable=False)
            case i.Disagreement() | i.SetFace(by_reader=True) | i.SetPlace(by_reader=True):
                self._annotate(input, id)
            case i.Holds():
                self.take_statement(input, input, id)
            case i.Repeat(reclaim=True):
                before = self._stories()
                if self._append(Step(id, input), meaning, undoable=False):
                    self._undo.add(id, before)
                    for told in options.of(self.script, felt, i.RECLAIM, id, meaning.first_format):
                        self.adopt(told.script)
            case _ if edits.is_edit(input, felt) and self.correct(input, input, id, meaning):
                pass
            case _:
                is_correction = bool(felt.cards) and corrects_a_stake(input, felt)
                undoable = id == self.opened_by or not options.is_passed_by_undo(input, meaning)
                if self._append(Step(id, input), meaning, undoable) and is_correction:
                    self.corrections.append(Correction(id, input, "keypad"))

    def _take_sensed(self, sensed: i.Stake, id: int, meaning: options.Meaning) -> None:
        """Cards that were undone have still been seen, so until the next it can only suggest an amount."""
        felt, is_late = self.felt, self.raises.describer(self.felt) is not None
        box = felt.boxes.get(sensed.box)
        if not felt.takes_bets or (is_late and box and sensed.wager in box.confirmed_stakes):
            self.note_sensed(sensed)
        elif not self.blank and stakes.is_news(felt, sensed):
            self._append(Step(id, sensed, "late" if is_late else ""), meaning, undoable=id == self.opened_by)

    def would_undo(self, id: int) -> bool:
        """Whether undo would now take back that input, and leave the round open."""
        return self._undo.last == id != self.opened_by

    def keep_from_undo(self) -> None:
        self._undo.keep_last()

    def note_sensed(self, sensed: i.Stake) -> None:
        if not self.blank and (describe := self.raises.describer(self.felt)):
            self._forget_cached()
            self.sensor.note(sensed, self.felt, describe)

    def _append(self, step: Step, meaning: options.Meaning, undoable: bool = True) -> bool:
        """Says whether the step fitted. One that did not stays in the script, marked as refused."""
        felt = self.felt
        if limits.is_full(felt, self.script, step.input):
            self.notice("overflow")
            return False
        if isinstance(step.input, i.Turn | i.Decline):
            step = options.as_meant(step, felt, meaning)
        fits = take(felt, step)
        if not fits and len(felt.flags) >= limits.MAX_REFUSALS:
            self.notice("overflow")
            return False
        if not fits:
            step = refusal(step, meaning.first_format)
            refuse(felt, step)
        elif felt.pins:
            step = step._replace(input=felt.pins.pop(step.id))
        self.script.append(step)
        if undoable:
            self._undo.add(step.id)
        return fits

    def _stories(self) -> Stories:
        return Stories(self.script.copy(), self._rivals)

    def adopt(self, script: Script, rules: Rules | None = None) -> None:
        self.script = script
        self.felt = fold(self.own_steps(), rules or self.rules, self.carryover)
        self.script = pinned(script, self.felt)
        self._forget_cached()

    def _rewrite(self, edit: Callable[[Script], Script]) -> None:
        """Changes every story, and those that undo could bring back."""
        self._undo.rewrite(edit)
        script, self._rivals = self._stories().rewritten(edit)
        self.adopt(script)

    # Corrections. `Rulings` works through the public ones; every other caller goes through `apply`.

    def _room_for_correction(self) -> bool:
        """If there is none, the round gets a notice that says so."""
        room = len(self.corrections) < limits.MAX_CORRECTIONS + len(self.rulings.given)
        if not room:
            self.notice("overflow")
        return room

    def correct(self, correction: i.Input, given: i.Input, id: int, meaning: options.Meaning) -> bool:
        """`given` is the correction, or the ruling that holds it. Says whether it was dealt with."""
        felt = self.felt
        if self.blank and not felt.cards:
            return False
        if not self._room_for_correction():
            return True
        if holds := options.as_statement(felt, given, meaning.first_format):
            return self.take_statement(holds, correction, id, "" if given is correction else "ruled")
        before = self._stories()
        if not self.choose(given, id, meaning):
            return False
        self._hidden.note_correction(correction, id, felt)
        self._undo.add(id, before)
        if (corrects(correction) or isinstance(correction, i.Clear)) and not only_adds_detail(
            correction, felt
        ):
            self.corrections.append(Correction(id, correction, fault_of(correction, felt)))
            self.moves = stories.moves(felt, self.felt)
        return True

    def choose(self, input: i.Input, id: int, meaning: options.Meaning) -> bool:
        """Shows one of the stories that the input leaves open, and keeps the rest as rivals."""
        felt = self.felt
        found = options.of(self.script, felt, input, id, meaning.first_format)
        if not found:
            return False
        named = (told for told in found if told.story == meaning.story)
        shown = next(named, None) or stories.likeliest(found, input, felt)
        for script in islice(self._rivals.continued(self.script), _RIVALS_CORRECTED):
            rival = stories.tell(script, felt)
            found += options.of(rival.script, rival.felt, input, id, simplest=True)
        self._rivals = stories.rivals_among(found, shown, id)
        self.script, self.felt = shown.script, shown.felt
        if self._handed_over:
            self.adopt(self.script)
        return True

    def take_statement(self, holds: i.Holds, given: i.Input, id: int, mark: Mark = "") -> bool:
        if not self._room_for_correction():
            return True
        overruled, fault = len(self.felt.overruled), fault_of(given, self.felt)
        fits = self._append(Step(id, holds, mark), options.CURRENT, undoable=not holds.by_reader)
        if len(self.felt.overruled) > overruled:
            self.corrections.append(Correction(id, given, fault))
        self.moves = {}
        return fits

    def _annotate(self, input: i.SetFace | i.SetPlace | i.Disagreement, id: int) -> None:
        """A reader says more of an earlier card. That is no correction, so `undo` does not take it back."""
        card = self.felt.card(input.number)
        if not card:
            return
        self._hidden.note_correction(input, id, self.felt)
        if card.stated or (card.fixed and not isinstance(input, i.SetPlace)):
            return

        def edit(draw: i.Draw) -> i.Draw:
            if isinstance(input, i.SetPlace):
                return replace(draw, place=input.place, sideways=input.sideways)
            return draw.named(input.face) if isinstance(input, i.SetFace) else draw.doubted(*input.faces)

        if edit(card.draw) != card.draw:
            self._rewrite(lambda script: edits.edited(script, card.id, edit))

    def dismiss(self, dismissal: i.Dismissal, id: int, meaning: options.Meaning) -> None:
        if dismissal.question == "new_shoe":
            self._append(Step(id, dismissal), meaning, undoable=False)
        elif dismissal.question == "moved":
            self.moves = {}
        else:
            self.suspicions.answer(dismissal, self.felt, id)

    def _take_back(self) -> None:
        if not self._undo:
            return
        undone, (script, self._rivals) = self._undo.take_back(self._stories())
        self._hidden.note_withdrawal(undone, self.felt)
        self.corrections = [correction for correction in self.corrections if correction.id != undone]
        self.moves = {}
        self.removed = undone == self.opened_by
        self.adopt(script)

    # The rounds on either side

    def close(self, id: int) -> None:
        """No card has a place any more."""
        step = Step(id, i.SWEEP, "implied")
        self._forget_cached()
        take(self.felt, step)
        self.script.append(step)

    def reopen(self, id: int, later: Script) -> None:
        """The round that input `id` opened is gone, but what it saw happen to the shoe still happened."""
        self._handed_over = frozenset()
        self._rewrite(lambda script: [step for step in script if step.id != id])
        self.adopt(self.script + later)

    def hand_over(self, ids: frozenset[int]) -> bool:
        """Gives these steps up to the next round, and says whether that is news."""
        if ids == self._handed_over:
            return False
        self._handed_over = ids
        self.adopt(self.script)
        return True

    def adopt_rules(self, rules: Rules) -> None:
        self.adopt(self.script, rules)
