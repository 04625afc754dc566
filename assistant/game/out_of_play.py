"""What becomes of an input while the table is paused, closed or checking its decks."""

from assistant.game import inputs as i
from assistant.game.round import Round
from assistant.game.table_state import TableState

PLAY = (i.Draw, i.Decision, i.Bet, i.Repeat, i.Behind, i.Side, i.Insurance, i.Turn)
_READERS_SIGNALS = (i.PEEK, i.GAP, i.LAGGED, i.FAULT)


def takes(table: TableState, input: i.Input) -> bool:
    """Whether an input of `PLAY` counts. Cards pass a reader for many reasons, but a key is meant."""
    return table.state == "open" or not isinstance(input, i.Draw | i.Turn)


def intercept(table: TableState, round: Round, input: i.Input, id: int, decks: int) -> bool:
    """Says whether the input was dealt with here. A card that a round under way may need leaves a doubt."""
    under_way = _is_under_way(round)
    if table.check and table.check.follow_keys(input):
        return False
    if _give_to_deck_check(table, input, decks):
        if under_way and round.felt.cards and isinstance(input, i.Draw):
            round.suspect_missing_cards(id)
        return True
    if isinstance(input, i.Turn) and round.felt.hole and round.finished and not round.felt.over:
        return False  # It is no new card, and may contradict the payouts.
    if isinstance(input, PLAY):
        ignored = not (_is_burn(round, input) or takes(table, input))
    else:
        ignored = input == i.SWEEP or (input in _READERS_SIGNALS and not under_way)
    if not ignored:
        return False
    table.ignored += 1
    if under_way and isinstance(input, i.Draw):
        round.set_aside(input, id)
    elif under_way and isinstance(input, i.Turn):
        round.suspect_missing_cards(id)
    elif isinstance(input, i.Draw) and table.state == "paused":
        table.cards_unaccounted = True
    return True


def intercept_in_first_format(table: TableState, round: Round, input: i.Input, decks: int) -> bool:
    """Version 1 of the journal ignored all play, keys too, and kept no doubt. Its entries still mean that."""
    if _give_to_deck_check(table, input, decks):
        return True
    is_play = isinstance(input, PLAY) or input in (i.SWEEP, *_READERS_SIGNALS)
    if not is_play or _is_burn(round, input):
        return False
    table.ignored += 1
    return True


def _give_to_deck_check(table: TableState, input: i.Input, decks: int) -> bool:
    """Says whether a check is on and has taken the input."""
    if not table.check or not (isinstance(input, i.Draw | i.Check) or input == i.UNDO):
        return False
    table.check.apply(input, decks)
    return True


def _is_burn(round: Round, input: i.Input) -> bool:
    return isinstance(input, i.Draw) and not input.place and bool(round.felt.shoe.burns_owed)


def _is_under_way(round: Round) -> bool:
    return bool(round.felt.boxes) and not round.finished
