"""Working games out again from a journal."""

import json
from collections.abc import Iterable, Iterator

from assistant.errors import BadInput
from assistant.game import Game, parse, past_round
from assistant.store.entries import Entry
from assistant.store.journal import Journal

# An undo may reopen the round before, and that round's last cards may have been taken from the one before it.
_ROUNDS_FOLDED = 2


def resume(journal: Journal) -> Game | None:
    """The game as the journal leaves it, or None if none was begun."""
    newest = journal.latest("checkpoint")
    if newest is None:
        return None
    start = journal.latest("checkpoint", up_to_round=max(0, newest.round - _ROUNDS_FOLDED)) or newest
    return _fold(start, journal.entries(after=start.seq))


def revisit(journal: Journal, round: int) -> Game:
    """A game that still holds an old round, with every ruling made on it since."""
    start = journal.latest("checkpoint", up_to_round=round)
    if start is None or start.round != round or round < 1:
        raise BadInput(f"this table has no round {round}")
    within_reach = list(_while_held(round, journal.entries(after=start.seq)))
    reached = within_reach[-1].seq if within_reach else start.seq
    rulings = [entry for entry in journal.round_entries(round) if entry.seq > reached]
    return _fold(start, within_reach + rulings)


def refuse_idle_ruling(line: str, journal: Journal) -> None:
    """Tries a ruling out, so that whoever gives one that would change nothing is told."""
    for input in parse(line):
        if (number := past_round(input)) is None:
            continue
        game = revisit(journal, number)
        if round := game.find(number):
            id = journal.head.seq + 1
            game.apply(input, id)
            if (id, input, True) not in round.rulings:
                raise BadInput(f"the ruling does not fit round {number}, so nothing was changed")


def _while_held(round: int, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Up to the opening of the second round after it, whatever their numbers."""
    following = None
    for entry in entries:
        if entry.kind == "checkpoint":
            if following is not None and entry.round > following:
                return
            following = entry.round if entry.round > round else None
        yield entry


def _fold(checkpoint: Entry, entries: Iterable[Entry]) -> Game:
    game = Game.restore(json.loads(checkpoint.text))
    for entry in entries:
        if entry.kind == "input":
            for input in parse(entry.text):
                game.apply(input, entry.seq)
    game.take_results()  # They were journalled when they were first shown.
    return game
