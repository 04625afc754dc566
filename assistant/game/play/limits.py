"""How much a round takes. A real one stays far below these, which bound the work of folding it again.

What comes beyond them is still journalled, and the round carries the notice `overflow`.
"""

from assistant.game import inputs as i
from assistant.game.play.script import Script
from assistant.game.play.state import RoundState

MAX_CARDS = 300
MAX_STEPS = 2000
MAX_ALERTS = 400
MAX_REFUSALS = 100
MAX_CORRECTIONS = 100
MAX_RULINGS = 50


def is_full(felt: RoundState, script: Script, input: i.Input) -> bool:
    full = len(script) >= MAX_STEPS or len(felt.flags) >= MAX_ALERTS
    full = full or (len(felt.cards) >= MAX_CARDS and isinstance(input, i.Draw))
    return full and not _is_a_way_out(felt, input)


def _is_a_way_out(felt: RoundState, input: i.Input) -> bool:
    """What a full round still takes, so that the next one can always open."""
    if isinstance(input, i.Draw):
        return not felt.cards
    if input == i.ABANDON:
        return bool(felt.boxes) and not felt.abandoned
    return input in (i.SWEEP, i.SWEEP_UNSEEN)
