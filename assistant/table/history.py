"""Working games out again from a journal."""

import json
from collections.abc import Iterable
from itertools import islice

from assistant.errors import BadInput, Refused
from assistant.game import Game, Input, parse, past_round
from assistant.game.round import Round
from assistant.game.ruling_preview import RulingPreview, preview
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.commands import RoundChanged
from assistant.table.lines import parse_line

# An undo may reopen the round before, and that round's last cards may have been taken from the one before it.
_ROUNDS_FOLDED = 2


def resume(journal: Journal) -> Game | None:
    """The game as the journal leaves it, or None if none was begun."""
    newest = journal.latest("checkpoint")
    up_to = max(0, newest.round - _ROUNDS_FOLDED) if newest else 0
    while start := journal.latest("checkpoint", up_to_round=up_to):
        game, entries = Game.restore(json.loads(start.text)), journal.entries(after=start.seq)
        _fold(game, islice(entries, 1))
        opened = game.round
        _fold(game, entries)
        if start.round == 0 or not (opened and opened.removed):
            return game
        up_to = (
            start.round - 1
        )  # It was undone and its number skipped, so play went on from the round before.
    return None


def revisit(journal: Journal, round: int) -> Game:
    """A game that still holds an old round, with every ruling made on it since."""
    start = journal.latest("checkpoint", up_to_round=round)
    if start is None or start.round != round or round < 1:
        raise Refused(f"this table has no round {round}", "no_such_round")
    return refold(start, journal.entries(after=start.seq), journal.round_entries(round))


def refold(start: Entry, following: Iterable[Entry], own: Iterable[Entry]) -> Game:
    """`start` is a round's checkpoint, `following` all entries after it, and `own` those of the round."""
    game = Game.restore(json.loads(start.text))
    for entry in following:
        if entry.kind == "checkpoint" and not (game.round and game.round.number == start.round):
            # The live game let go of the round here, so only rulings have reached it since.
            _fold(game, (later for later in own if later.seq > entry.seq))
            break
        _fold(game, [entry])
    return game


def round_in(game: Game, number: int) -> Round:
    if (round := game.find(number)) is None:
        raise Refused(f"this table has no round {number}", "no_such_round")
    return round


def ruling_in(line: str, number: int) -> Input:
    inputs = parse(line)
    if len(inputs) != 1 or past_round(inputs[0]) != number:
        raise BadInput(f"that is not a ruling on round {number}")
    return inputs[0]


def try_ruling(journal: Journal, number: int, ruling: Input | None) -> RulingPreview:
    game = revisit(journal, number)
    return preview(game, round_in(game, number), ruling, journal.head.seq + 1)


def refuse_idle_ruling(line: str, journal: Journal, judged: str | None = None) -> None:
    """Tries a ruling out, so that whoever gives one that does not fit is told.

    `judged` is from the preview that the supervisor saw.
    """
    for input in parse_line(line):
        if not isinstance(input, Input) or (number := past_round(input)) is None:
            continue
        tried = try_ruling(journal, number, input)
        if judged not in (None, tried["judged"]):
            raise RoundChanged(f"round {number} has changed since it was shown, so nothing was changed")
        if not tried["fits"]:
            raise Refused(f"the ruling does not fit round {number}, so nothing was changed", "ruling_misfit")


def _fold(game: Game, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry.kind == "input":
            for input in parse(entry.text):
                game.apply(input, entry.seq, entry.version)
    game.take_results()  # They were journalled when they were first shown.
