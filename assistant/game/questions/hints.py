"""Hints that a key may have been forgotten. They rest on unusual play alone, so they put nothing in doubt."""

from collections.abc import Iterator
from itertools import pairwise

from assistant.game.corrections.doubts import at_stake, forgotten
from assistant.game.corrections.stories import likeliest, stories_of
from assistant.game.corrections.unlikely_play import HABITS, UnlikelyPlay, unlikely_play
from assistant.game.kinds import PAST_TENSE
from assistant.game.play.state import RoundState
from assistant.game.questions.types import Question, yes_or_no
from assistant.game.round import Round

_PLAUSIBLE = 2  # Up to this weight, it is play that people do choose. `hints = "few"` leaves it alone.


def hints(round: Round) -> Iterator[Question]:
    felt, level = round.felt, round.rules.hints
    judged = round.rulings.given and felt.finished
    found = [] if level == "off" or judged else [*unlikely_play(felt, HABITS), *_low_stands(felt)]
    for play in sorted(found, key=lambda play: play.card.number):
        code = PAST_TENSE[play.decision]
        wanted = level == "all" or play.weight > _PLAUSIBLE
        stated = play.card.stated or (play.hand.doubled and play.hand.cards[1].stated)
        answered = stated or round.suspicions.is_answered(code, play.card.id)
        if wanted and not answered and not _is_moot(round, play):
            yield yes_or_no(code, forgotten(play.decision, play.hand, play.card), play.card)


def _low_stands(felt: RoundState) -> Iterator[UnlikelyPlay]:
    """The next player seems to have stood very low, as if this hand had taken their card."""
    for hand, following in pairwise(each for each in felt.hands if not each.blackjack):
        stood = following.done and not (following.doubled or following.surrendered or following.split_aces)
        was_hit = len(hand.cards) > 2 and not (hand.doubled or hand.unread or hand.cards[-1].draw.place)
        if stood and was_hit and following.points < (12 if 2 <= felt.upcard <= 6 else 15):
            yield UnlikelyPlay("stand", hand, hand.cards[-1], 1)


def _is_moot(round: Round, play: UnlikelyPlay) -> bool:
    """Whether the result has made it idle to ask: yes would pay the same, or leave cards with no place."""
    felt = round.felt
    if play.weight > _PLAUSIBLE or felt.phase != "settled" or felt.flags or felt.ignored:
        return False
    key = forgotten(play.decision, play.hand, play.card)
    found = stories_of(round.own_steps(), felt, key, 0, simplest=True)
    other = likeliest(found, key, felt).felt if found else None
    return other is not None and (bool(other.spare) or not at_stake(felt, [other]))
