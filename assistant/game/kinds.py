"""The closed sets of words that the game speaks. They are stored, so none is ever renamed."""

from typing import Literal

Phase = Literal["betting", "dealing", "insurance", "playing", "dealer", "waiting", "settled"]
Status = Literal["settled", "incomplete", "void"]
TableMode = Literal["closed", "checking", "open", "paused"]

DecisionKind = Literal["stand", "double", "split", "surrender", "hit"]
Outcome = Literal["blackjack", "win", "push", "lose", "bust", "surrender"]
RemovalKind = Literal["drop", "discard", "exposed"]
CheckAction = Literal["next", "again", "dismiss", "add", "remove", "confirm"]
RulingKind = Literal["void", "complete", "allow", "amend"]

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
]
NoticeKind = Literal["gap", "fault", "overflow", "exposed_card", "new_shoe"]
QuestionCode = Literal[
    "name_card",
    "readers_disagree",
    "which_card",
    "cards_missing",
    "card_left",
    "spare_card",
    "first_card",
    "new_round",
    "new_shoe",
    "who_insured",
    "stood",
    "doubled",
    "split",
    "surrendered",
    "hit",
]
