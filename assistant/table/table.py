"""The one path from a line or a sighting to the journal and the game.

Live play, replay, the demo and the tests all drive a `Table`. It has no thread and no clock. Nothing that it
does may be shown or acknowledged until `journal.commit()` has returned.
"""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from pydantic_core import to_json

from assistant.bank.lines import Movement, Reversal
from assistant.config import ControlSettings
from assistant.errors import BadInput, Refused
from assistant.follow.blind_spots import BlindSpots
from assistant.follow.follower import Follower, Photograph, Proposals
from assistant.follow.shoe import ShoeFollower
from assistant.game import (
    Game,
    Input,
    Rules,
    RulesChange,
    masked,
    needs_supervisor,
    parse,
    past_round,
)
from assistant.game import inputs as i
from assistant.game.game import Result
from assistant.game.notation import FORMAT
from assistant.game.queries import Queries
from assistant.game.round import Round
from assistant.game.views.payouts import balances_in
from assistant.game.views.report_types import Withdrawn
from assistant.readers.sightings import Health, Sighting
from assistant.store.journal.journal import Journal, Origin
from assistant.store.pictures import Pictures
from assistant.table import history
from assistant.table.bank import Bank
from assistant.table.commands import Command, Forbidden, RoundChanged
from assistant.table.controls import EVENTFUL, Controls
from assistant.table.lines import parse_line
from assistant.table.logbook.lines import LogbookLine
from assistant.table.logbook.logbook import Logbook
from assistant.table.snapshot import TableView

log = logging.getLogger(__name__)


def _as_json(data: Mapping[str, object]) -> str:
    return to_json(data).decode()  # Several times quicker than the json module, and it runs thrice a round.


class Moment(NamedTuple):
    """When the whole felt, or a betting spot, is worth a picture."""

    name: str
    round: int
    origin: Origin


class Table:
    def __init__(
        self,
        journal: Journal,
        rules: Rules,
        follower: Follower | None = None,
        pictures: Pictures | None = None,
        *,
        starts_open: bool = True,
        controls: ControlSettings | None = None,
    ) -> None:
        self.journal = journal
        self.follower = follower or ShoeFollower()
        self.pictures = pictures
        self.notes_moments = False
        self._blind_spots = BlindSpots()
        self._moments: list[Moment] = []
        self._just_ruled: dict[int, Round] = {}  # Old rounds, whose balances show until the next opens.
        # An exported log says how its lines were journalled, and they are journalled so again.
        self._format = FORMAT
        self._story: i.Story | None = None
        self._hidden: dict[int, str] = {}
        self.bank, self.logbook = Bank(journal), Logbook(journal)
        self.controls = Controls(journal, controls or ControlSettings())
        self.game = history.resume(journal) or self._begin(rules, starts_open)
        self._adopt(rules)
        journal.commit()

    def enter(self, command: Command) -> None:
        """Takes a person's line: all of it or, with an exception, none."""
        match parse_line(command.line, self.game.rules):
            case [Movement() | Reversal() as line]:
                if not self.bank.enter(command, line, self.game.rules.currency):
                    self._play(i.RefusedLine(line.summary), command.origin)
            case [LogbookLine() as line]:
                self.logbook.enter(command, line, lambda mispaid: self._play(mispaid, command.origin))
            case lines:
                self._enter_play(command, [line for line in lines if isinstance(line, Input)])

    def _enter_play(self, command: Command, inputs: list[Input]) -> None:
        if command.meant_for and not all(command.meant_for.still_holds(each, self.game) for each in inputs):
            raise RoundChanged("the table has moved on since that was keyed, so it was ignored", "moved_on")
        for input in filter(self._needs_supervisor, inputs):
            if not command.supervisor:
                raise Forbidden("only a supervisor may do that")
            if isinstance(input, i.Numbering):
                self._check_numbering(input.number)
        for input in () if command.supervisor else inputs:
            if self.game.raises_too_far(input):
                raise Forbidden("only a supervisor may raise a stake by so much after the first card")
            self.controls.check_unsupervised(input, self.game)
        command.check(self.journal)
        for input in inputs:
            if isinstance(input, i.Format):
                self._format = input.version
            elif isinstance(input, i.Story):
                self._story = input
            else:
                self._follow(self.follower.before_key(input, Queries(self.game)), "table-camera")
                self._play_given(input, command.origin, supervised=command.supervisor and bool(command.actor))

    def _play_given(self, input: Input, origin: Origin, supervised: bool) -> None:
        """An input that no reader proposes may change the table itself."""
        if isinstance(input, EVENTFUL):
            with self.controls.noting(input, self.game, origin, supervised):
                self._play(input, origin)
        else:
            seq = self._play(input, origin)
            # The croupier cannot know what the tablet has keyed since the slip that is to be undone.
            if origin.source == "tablet" and self.game.round and self.game.round.would_undo(seq):
                self._play(i.KEPT, origin)

    def see(self, sighting: Sighting, source: str) -> list[str]:
        """Takes a reader's sighting, and gives the lines that it became."""
        lines = self._follow(self._blind_spots.see(sighting, source, Queries(self.game)), source)
        if isinstance(sighting, Health):
            return lines
        return lines + self._follow(self.follower.see(sighting, Queries(self.game)), source)

    def _follow(self, proposals: Proposals, source: str) -> list[str]:
        lines, id = [], 0
        with suppress(StopIteration):
            proposal = next(proposals)
            while True:
                origin = Origin(f"{source}:{self.journal.head.seq + 1}", source)
                if isinstance(proposal, Photograph):
                    self.keep_felt(Moment(proposal.name, proposal.round, origin), proposal.picture)
                else:
                    lines.append(str(proposal.input))
                    id = self._play(proposal.input, origin, self._keep(proposal.picture))
                proposal = proposals.send(id)
        return lines

    def take_moments(self) -> list[Moment]:
        moments, self._moments = self._moments, []
        return moments

    def keep_felt(self, moment: Moment, jpeg: bytes) -> None:
        if digest := self._keep(jpeg):
            self.journal.append("picture", moment.name, moment.origin, moment.round, digest)

    def roll_back(self) -> None:
        """Returns to what is on disk."""
        self.journal.discard()
        self.game = history.resume(self.journal) or self.game
        self.bank, self.logbook = Bank(self.journal), Logbook(self.journal)
        self.controls = Controls(self.journal, self.controls.settings)
        self._just_ruled = {}
        self._moments = []

    def view(self) -> TableView:
        view = self.game.view()
        for round in self._just_ruled.values():
            view["balances"][:0] = balances_in(round, only_open=True)
        return {
            **view,
            "seq": self.journal.head.seq,
            "shift": self.bank.view,
            "calls": self.logbook.calls,
            "opening": self.controls.opening(self.game),
            "opened_on": self.controls.opened_on,
            "dealer_since": self.controls.dealer_since,
        }

    def hidden(self) -> dict[int, str]:
        """The committed entries whose faces are still secret, each with its line masked."""
        self._hidden = {seq: self._hidden.get(seq) or self._masked(seq) for seq in self.game.hidden_ids()}
        return self._hidden

    @property
    def _round_number(self) -> int:
        round = self.game.round
        return round.number if round else 0

    def _needs_supervisor(self, input: Input) -> bool:
        return (
            not self.game.may_answer(input.round) if isinstance(input, i.Answer) else needs_supervisor(input)
        )

    def _check_numbering(self, number: int) -> None:
        newest = self.journal.latest("checkpoint")  # A round that was undone has used its number too.
        if number <= (reached := max(self._round_number, newest.round if newest else 0)):
            raise BadInput(f"round numbers only rise, and this table has reached {reached}")

    def _masked(self, seq: int) -> str:
        entry = next(self.journal.entries(after=seq - 1, limit=1))
        return " ".join(str(masked(input)) for input in parse(entry.text))

    def _begin(self, rules: Rules, starts_open: bool) -> Game:
        self.game = Game(rules)
        self.journal.append("checkpoint", _as_json(self.game.checkpoint()), Origin())
        settings = self.controls.settings
        if not starts_open or (settings.supervised_opening and settings.deck_checks):
            self._play(i.StateChange("closed"), Origin())
        return self.game

    def _adopt(self, rules: Rules) -> None:
        """Follows a changed rules file. An unchanged one leaves alone the limits set from the screen.

        The stored rules are read as rules, not as text, so a key that a later version adds is no change.
        """
        before = self.journal.latest("rules")
        if before is None or Rules.from_dict(json.loads(before.text)).to_dict() != rules.to_dict():
            self.journal.append("rules", _as_json(rules.to_dict()), Origin())
            if before:
                log.warning("%s: the rules have changed, and are now %r", self.journal.path, rules.name)
                self._play_given(RulesChange(rules), Origin(), supervised=False)

    def _play(self, input: Input, origin: Origin, picture: str = "") -> int:
        if (ruled := past_round(input)) is not None:
            return self._play_in_past(input, ruled, origin, picture)
        game = self.game
        input = game.pin(input)
        number = self._round_number
        if game.opens_round(input, self._format == 1):
            checkpoint = game.checkpoint()
            number = checkpoint["round"]
            self.journal.append("checkpoint", _as_json(checkpoint), origin, number)
            self._just_ruled = {}
        was_dealing = self.notes_moments and self._cards_are_out(number)
        seq = self._journal_and_apply(game, input, origin, number, picture)
        if self.notes_moments and not was_dealing and self._cards_are_out(number):
            self._moments.append(Moment("deal", number, origin))
        if self.notes_moments and isinstance(input, i.Unclear) and input.kind == "differs":
            self._moments.append(Moment("difference", number, origin))
        for result in game.take_results():
            self._record_result(result, origin)
            if self.notes_moments and result.report and result.round == number:
                self._moments.append(Moment("settlement", number, origin))
        return seq

    def _play_in_past(self, input: Input, number: int, origin: Origin, picture: str) -> int:
        game = self.game
        if game.find(number) is None:
            self.journal.commit()
            game = history.revisit(self.journal, number)
        if (round := game.find(number)) is None:
            raise Refused(f"this table has no round {number}", "no_such_round")
        seq = self._journal_and_apply(game, input, origin, number, picture)
        for changed in game.take_results():
            self._record_result(changed, origin)
        if game is not self.game:
            self._just_ruled[number] = round
        return seq

    def _journal_and_apply(self, game: Game, input: Input, origin: Origin, round: int, picture: str) -> int:
        """A correction that leaves a choice is journalled behind the story that is shown for it."""
        told, self._story = self._story, None
        if self._format == FORMAT and (story := told or game.story_for(input)):
            game.apply(story, self.journal.append("input", str(story), origin, round).seq)
        seq = self.journal.append("input", str(input), origin, round, picture, self._format).seq
        game.apply(input, seq, self._format)
        return seq

    def _record_result(self, result: Result, origin: Origin) -> None:
        report = result.report or Withdrawn(round=result.round, status="withdrawn")
        self.journal.append("result", _as_json(report), origin, result.round)

    def _cards_are_out(self, number: int) -> bool:
        round = self.game.find(number)
        return bool(round and round.felt.cards)

    def _keep(self, jpeg: bytes | None) -> str:
        if jpeg is None or self.pictures is None:
            return ""
        try:
            return self.pictures.put(jpeg)
        except OSError as error:  # The card matters more than its picture.
            log.warning("A picture was not saved: %s", error)
            return ""
