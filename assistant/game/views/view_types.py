"""The shape of what a screen shows. Amounts are in minor units."""

from typing import Any, Literal, NotRequired, TypedDict

from assistant.game.deck_check import CheckedDeck, CheckOutcome
from assistant.game.kinds import NoticeKind, Outcome, Phase, PlayerAction, Stage, Status, TableMode
from assistant.game.questions.types import Action, Question
from assistant.game.sensor import SensorNoteKind
from assistant.game.views.report_types import AlertReport, Balance, RaiseReport, Reckoned

ShownPhase = Phase | Status | Literal["idle"]
PromptCode = (
    TableMode
    | Literal["shuffle", "burn", "void", "incomplete", "close_table", "place_bets", "turn_hole", "name_card"]
    | Literal["deal", "deal_hole", "deal_dealer", "insurance", "card_to", "decide"]
    | Literal["dealer_draw", "dealer_blackjack", "dealer_bust", "dealer_stand", "settle"]
)
HandState = Literal["open", "stood", "blackjack", "surrendered", "bust"]


class Prompt(TypedDict):
    """What comes next."""

    code: PromptCode
    count: NotRequired[int]
    card: NotRequired[int]
    box: NotRequired[int]
    hand: NotRequired[int]
    hands: NotRequired[int]
    total: NotRequired[int | None]
    soft: NotRequired[bool]
    insurance: NotRequired[bool]  # It is being called, which comes first.


class CardView(TypedDict):
    number: int
    face: str
    guesses: list[str]
    sideways: bool
    moved: bool
    corrections: list[Action]


class DealerView(TypedDict):
    cards: list[CardView]
    total: int | None
    soft: bool
    blackjack: bool
    bust: bool


class HandView(TypedDict):
    hand: int
    cards: list[CardView]
    total: int | None
    soft: bool
    turn: bool
    doubled: bool
    declined: list[int]
    state: HandState
    take_now: bool
    outcome: Outcome | None
    multiple: float | None


class BettorView(TypedDict):
    bettor: int
    stake: int | None
    confirmed: bool
    insured: bool
    even_money: bool


class SideBetView(TypedDict):
    bet: str
    stake: int


class WagerView(TypedDict):
    """A main stake or a side bet, as it is keyed."""

    box: int
    bettor: int
    bet: str | None
    stake: int | None
    confirmed: bool
    recent: list[int]  # Its last amounts other than `stake`, latest first.
    line: str  # With a blank for the amount.


class WantedStake(WagerView):
    why: str  # `blackjack`, `surrender`, `insurance`, or the side bet.
    multiple: float | None  # None while it turns on a card's suit.
    on_record: bool  # Otherwise it would win, but may not have been staked.


class BoxView(TypedDict):
    box: int
    in_play: bool
    sits_out: bool
    in_doubt: bool
    turn: bool
    net: int | None
    multiple: float | None
    bettors: list[BettorView]
    sides: list[SideBetView]
    wagers: list[WagerView]
    hands: list[HandView]
    actions: list[Action]
    corrections: list[Action]


class ShareView(TypedDict):
    bettor: int
    stake: int | None  # This and `amount` are given only for a stake that was confirmed for this round.
    multiple: float
    amount: int | None
    rounding: int
    chips: list[list[int]]  # Given only where the stake has to be multiplied.


class Payout(TypedDict):
    """One wager to take, push or pay, for those of its bettors who fare alike."""

    action: Literal["take", "push", "pay"]
    box: int
    hand: int | None
    wager: str
    outcome: str | None
    multiple: float  # Of this wager's own stake.
    amount: int | None
    in_doubt: bool
    cleared: bool  # It was taken when the hand bust.
    checked: bool  # A table camera saw this box and the dealer's hand as they are shown.
    bettors: list[ShareView]


MovedCard = TypedDict("MovedCard", {"card": int, "face": str, "from": str | None, "to": str | None})


class AlertView(AlertReport):
    remedy: str | None  # The house's own wording, if it has any.
    void: bool  # Its round is, so the remedy no longer applies.
    number: int
    action: PlayerAction | None  # What a player did against the rules.


class MispayView(AlertReport):
    remedy: str | None


class NoticeView(TypedDict):
    kind: NoticeKind
    remedy: str | None
    handling: str


class SensorNoteView(TypedDict):
    kind: SensorNoteKind
    box: int
    bettor: int
    bet: str | None
    amount: int  # What the sensor sees or, where it sees nothing, the stake.


class IfPaid(Reckoned):
    unconfirmed: bool  # It rests on an amount that was only repeated.


class RoundBalance(Balance):
    unconfirmed: bool
    in_doubt: bool  # The box's hands are.
    currency: str  # The rules may have changed since.
    round: int


class PreviousRound(TypedDict):
    """It is given while it needs a supervisor."""

    in_doubt: list[int]
    round: int
    status: Status
    alerts: list[AlertView]


class TableStateView(TypedDict):
    state: TableMode
    dealer: str | None
    shoe: int
    burns_owed: int
    cut: bool
    empty: bool
    last_round: bool
    last_played: bool  # The round that was announced as the last is over.
    in_mid_round: bool
    shuffle_due: bool
    checked: CheckOutcome | None  # The deck check that the table would open on.
    ignored: int
    actions: list[Action]


class CheckView(TypedDict):
    deck: int
    decks: int
    over: bool  # Every deck was whole, so none is in hand.
    seen: int
    missing: list[str]
    extra: list[str]
    complete: bool
    doubtful: list[dict[Literal["guess"], str | None]]
    done: list[CheckedDeck]
    actions: list[Action]


class View(TypedDict):
    round: int | None
    dealers: list[str]  # Who has had a hand in it.
    phase: ShownPhase
    stage: Stage
    prompt: Prompt
    actions: list[Action]
    dealer: DealerView
    boxes: list[BoxView]
    spare: list[CardView]
    rescans: list[str]  # The cards after which a reader dropped a code as a repeat.
    moved: list[MovedCard]
    settlement: list[Payout]
    settlement_round: int | None
    wanted: list[WantedStake]  # Of the round whose payouts are shown.
    balances: list[RoundBalance]  # These take the place of their boxes' payouts.
    if_paid: list[IfPaid]  # In place of a corrected payout, had an earlier order been carried out.
    paid: list[int]  # The boxes that a camera saw taken or paid as they should be.
    mispays: list[MispayView]
    alerts: list[AlertView]
    previous: PreviousRound | None
    notices: list[NoticeView]
    raises: list[RaiseReport]
    raised_payouts: list[RaiseReport]  # The raises of the round in play, or whose payouts still show.
    sensor_notes: list[SensorNoteView]
    questions: list[Question]
    table_state: TableStateView
    check: CheckView | None
    rules: dict[str, Any]  # As a rules file has them.
    rules_approved: bool
    rules_assumed: list[str]
    rules_pending: bool
    currency: str
    chips: list[int]
    presets: list[int]
    smallest_chip: int
    min_bet: int
    max_bet: int
