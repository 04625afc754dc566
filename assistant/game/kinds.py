"""The closed sets of words that the game speaks. They are stored, so none is ever renamed."""

from typing import Literal

Phase = Literal["betting", "dealing", "insurance", "playing", "dealer", "waiting", "settled"]
Status = Literal["settled", "incomplete", "void"]
TableMode = Literal["closed", "checking", "open", "paused"]

DecisionKind = Literal["stand", "double", "split", "surrender", "hit"]
Outcome = Literal["blackjack", "win", "push", "lose", "bust", "surrender"]
Stage = Literal["betting", "dealt", "over"]  # Of a round, as far as its stakes go.
StakeVerb = Literal["stake", "amount", "sensed", "pulled"]
RemovalKind = Literal["drop", "discard", "exposed", "withdraw"]
CheckAction = Literal["next", "again", "dismiss", "add", "remove", "confirm"]
RulingKind = Literal["void", "complete", "allow", "amend"]
CorrectionKind = Literal[
    RemovalKind, "fix", "name", "move", "place", "insert", "did", "retract", "reclaim", "holds", "seen",
    "stake", "clear",
]  # fmt: skip
PlayerAction = Literal["stand", "double", "split", "surrender", "insure", "even"]
KeyKind = Literal[DecisionKind, PlayerAction, CorrectionKind, "decline", "bet", "play", "behind", "side"]

Fault = Literal["reader", "keypad", "dealing"]
AlertKind = Literal[
    "dealer_overdraw",
    "dealer_underdraw",
    "missed_box",
    "dealer_card_missed",
    "illegal_action",
    "stake_out_of_limits",
    "impossible_card",
    "unread_card",
    "readers_disagree",
    "late_bet",
    "mispay",
]
NoticeKind = Literal["gap", "fault", "overflow", "exposed_card", "new_shoe"]
MispayEnd = Literal["recovered", "repaid", "written-off"]
# Why the mispays on record leave open what a box has had.
MispayDoubt = Literal["other_due", "which_wager", "unnamed", "after_payment", "restated"]
DebtEnd = Literal["paid", "collected", "written-off"]

# What a reader could not tell about one card.
UnclearKind = Literal["stood", "doubled", "split", "card_left", "cards_missing", "differs", "read_twice"]
DoubtKind = Literal[
    UnclearKind,
    "stories_differ",
    "other_hands",
    "spare_card",
    "refused_key",
    "lapsed_key",
    "paused_cards",
    "first_card",
    "which_pair",
    "missed_peek",
    "out_of_order",
    "not_seen",
]
# A report also says why a round that has no doubt to ask about is not certain.
UncertaintyKind = Literal[DoubtKind, "unfinished", "unread_card", "void", "overflow"]
QuestionCode = Literal[
    DoubtKind,
    "dealer_differs",
    "name_card",
    "readers_disagree",
    "which_card",
    "new_round",
    "new_shoe",
    "who_insured",
    "surrendered",
]

PAST_TENSE: dict[DecisionKind, QuestionCode] = {
    "stand": "stood",
    "double": "doubled",
    "split": "split",
    "surrender": "surrendered",
}
FORGOTTEN_KEYS = {code: kind for kind, code in PAST_TENSE.items()}
