"""How version 1 of the journal chose among stories. Its entries name none, so these numbers never change."""

from assistant.game.corrections.unlikely_play import Habits, weigh
from assistant.game.play.state import RoundState

_HABITS = Habits(
    splits={1: (1, 10), 2: (2, 7), 3: (2, 7), 4: (5, 6), 6: (2, 6), 7: (2, 7), 8: (1, 10), 9: (2, 9)},
    soft_doubles={13: (5, 6), 14: (5, 6), 15: (4, 6), 16: (4, 6), 17: (3, 6), 18: (3, 6)},
    hit_on_hard_17=4,
    hit_on_soft_19=3,
    hit_on_soft_18=1,
    hit_against_a_weak_card=2,
    double_on_12=3,
    pair_not_split=2,
    no_surrender=1,
    no_double=1,
    stand_under_12=4,
    card_or_key_refused=4,
    key_lapsed=3,
    key_ignored=2,
    unfinished=1,
)


def implausibility(felt: RoundState) -> int:
    return weigh(felt, _HABITS)
