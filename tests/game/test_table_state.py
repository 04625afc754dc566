import pytest

from assistant.cards import DECK
from assistant.game import PRESETS, RulesChange, parse
from tests.game.helpers import Play


@pytest.mark.parametrize("state", ["closed", "checking", "paused"])
def test_cards_make_rounds_and_alerts_only_while_the_table_is_open(state):
    play = Play(f"bet 1 10; AS 7D KH; table {state}; 2S 3S@1")
    assert (play.report["round"], play.alerts, play.view["prompt"]) == (1, [], {"code": state})


@pytest.mark.parametrize("state", ["closed", "checking", "paused"])
@pytest.mark.parametrize(
    ("keyed", "net"),
    [
        ("bet 1 100", "100.00"),
        ("repeat; behind 1 20", "30.00"),
        ("repeat; side 1 perfect-pairs 5", "5.00"),  # The hand wins 10, and the side bet loses 5.
        ("repeat; stake 1 25", "25.00"),
        ("bet 1 100; undo", "10.00"),
    ],
)
def test_a_wager_keyed_while_the_table_is_not_open_counts(state, keyed, net):
    log = f"bet 1 10; AS 7D KH; table {state}; {keyed}; table open; repeat; TS 7D 9H; stand; KC"
    play = Play(log, side_bets=["perfect-pairs"])
    assert (play.report["round"], play.nets, play.certain) == (2, [net], True)


@pytest.mark.parametrize("state", ["closed", "checking"])
def test_a_key_that_does_not_fit_is_reported_while_the_table_is_not_open(state):
    play = Play(f"bet 1 10; TS 7D 9H; stand; KC; table {state}; insure 1")
    assert (play.alerts, play.doubts) == (["illegal_action"], [("refused_key", [1])])


def test_undo_in_a_deck_check_takes_back_whichever_came_last_of_a_card_and_a_stake():
    play = Play("table checking; 2S; bet 1 100; 3S; undo")
    assert (play.view["check"]["seen"], play.report["staked"]) == (1, 10000)
    play.then("bet 2 20; undo")
    assert (play.view["check"]["seen"], play.report["staked"]) == (1, 10000)


@pytest.mark.parametrize("state", ["closed", "checking", "paused"])
def test_the_first_format_ignored_a_stake_while_the_table_was_not_open(state):
    play = Play()
    for line in f"bet 1 10; AS 7D KH; table {state}; bet 1 100; table open; repeat; AS 7D KH".split(";"):
        for input in parse(line):
            play.game.apply(input, next(play.ids), version=1)
    assert play.nets == ["15.00"]


def test_a_paused_round_goes_on_where_it_was():
    assert Play("bet 1 10; AS 7D; table paused; 2S; table open; KH").nets == ["15.00"]


def test_a_deck_check_shows_what_is_missing_extra_and_doubtful():
    cards = [str(card) for card in DECK if str(card) not in ("7C", "QH")]
    play = Play(f"table checking; {' '.join(cards)} 7S QH?")
    check = play.view["check"]
    assert (check["missing"], check["extra"], check["doubtful"]) == (["QH", "7C"], ["7S"], [{"guess": "QH"}])
    assert play.then("check confirm QH; check remove 7S; check add 7C").view["check"]["complete"]
    check = play.then("check next; 2S; undo").view["check"]
    assert (check["deck"], check["seen"], check["done"]) == (2, 0, [{"deck": 1, "missing": [], "extra": []}])


def test_the_cut_card_lets_the_round_finish_and_then_asks_for_a_shuffle():
    play = Play("bet 1 10; AS; cut; 7D KH")
    assert (play.nets, play.then("sweep").view["prompt"]) == (["15.00"], {"code": "shuffle"})
    assert play.then("shuffle").view["prompt"] == {"code": "burn", "count": 5}


def test_the_last_round_ends_with_closing_the_table():
    assert Play("last; bet 1 10; AS 7D KH; sweep").view["prompt"] == {"code": "close_table"}


@pytest.mark.parametrize(
    ("log", "played"),
    [
        ("bet 1 10; AS; last; 7D KH", True),
        ("bet 1 10; AS 7D KH; last", False),
        ("bet 1 10; AS 7D KH; last; repeat; AS 7D KH", True),
        ("last; bet 1 10; AS 7D KH; last off", False),
    ],
)
def test_the_last_round_is_the_one_in_play_or_else_the_next(log, played):
    assert Play(log).view["table_state"]["last_played"] == played


@pytest.mark.parametrize(
    ("log", "prompt"),
    [
        ("table closed; table open", "shuffle"),
        ("table closed; table open; bet 1 10", "shuffle"),
        ("table checking; 2S; table open", "shuffle"),
        ("table paused; table open", "place_bets"),
        ("table closed; table open; shuffle", "burn"),
        ("table closed; table open; bet 1 10; AS 7D KH; sweep", "place_bets"),
    ],
)
def test_opening_prompts_a_shuffle_and_holds_nothing_up(log, prompt):
    assert Play(log).view["prompt"]["code"] == prompt


def test_a_check_returns_to_each_faulty_deck_and_ends_when_all_are_whole():
    whole = " ".join(map(str, DECK))
    decks = whole.replace("7C", ""), whole, f"{whole} 2S"
    play = Play("table checking; " + "; ".join(f"{deck}; check next" for deck in decks), decks=3)

    def in_hand(log):
        check = play.then(log).view["check"]
        return check["deck"], check["missing"], check["extra"], check["over"]

    assert in_hand("check next") == (3, [], ["2S"], False)
    assert in_hand("check remove 2S; check next") == (1, ["7C"], [], False)
    assert in_hand("7C; check next") == (3, [], [], True)


@pytest.mark.parametrize(
    ("stake", "alerts"),
    [("hyper-blackjack 5000", 1), ("hyper-blackjack 20", 0), ("hyper-blackjack 25", 1), ("hyper-17 25", 0),
     ("hyper-17 1", 1), ("21+3 5000", 0)],
)  # fmt: skip
def test_a_side_bet_has_its_own_limits_or_its_familys_or_none(stake, alerts):
    limits = {"hyper": {"min": 2, "max": 50}, "hyper-blackjack": {"max": 20}}
    play = Play(f"bet 1 10; side 1 {stake}; TS", side_bets=["hyper", "21+3"], side_limits=limits)
    assert play.alerts == ["stake_out_of_limits"] * alerts


def test_a_side_bet_over_its_limit_is_settled_as_staked():
    log = "limits hyper 1 50; bet 1 10; side 1 hyper-blackjack 5000; TS TD 9H; stand; AC"
    play = Play(log, side_bets=["hyper"])
    assert (play.nets, play.alerts) == (["94990.00"], ["stake_out_of_limits"])


def test_a_stake_outside_the_limits_is_named_with_its_amount_and_the_limit():
    log = "limits hyper 2 25; bet 1 1; side 1 hyper-17 5000; TS TD 9H; stand; 8C"
    assert Play(log, side_bets=["hyper"]).results[1]["alerts"][0]["outside"] == [
        {"bet": None, "amount": "1.00", "limit": "5.00", "currency": "EUR"},
        {"bet": "hyper-17", "amount": "5000.00", "limit": "25.00", "currency": "EUR"},
    ]


@pytest.mark.parametrize(
    ("wagers", "limits"),
    [("bet 1 400", "5 100"), ("bet 1 10", "20 100"), ("bet 1 10; side 1 hyper-17 50", "hyper 2 25")],
)
def test_limits_that_would_break_a_stake_already_down_accuse_nobody_until_the_next_round(wagers, limits):
    deal = "TS TD 9H; stand; 8C"
    play = Play(f"{wagers}; limits {limits}; {deal}", side_bets=["hyper"])
    assert play.view["alerts"] == []
    play.then(f"{wagers}; {deal}")
    assert [[alert["fault"] for alert in play.results[n]["alerts"]] for n in (1, 2)] == [[None], ["dealing"]]


def test_a_stake_that_was_outside_the_earlier_limits_too_is_still_an_error():
    play = Play("bet 1 400; bet 2 600; limits 5 100; TS TH TD")
    assert [alert["box"] for alert in play.view["alerts"]] == [2]


def test_a_ruling_still_finds_its_alert_behind_a_stake_that_new_limits_exclude():
    play = Play("bet 1 400; limits 5 100; KS 7D 9S; surrender")
    assert [(alert["kind"], alert["number"]) for alert in play.view["alerts"]] == [("illegal_action", 2)]


def test_a_change_of_dealer_burns_a_card_where_the_house_says_so():
    play = Play("dealer Ana; bet 1 10; AS 7D KH; dealer Léo Blanc; 2S; bet 1 10", burn_on_dealer_change=1)
    assert (play.results[1]["alerts"], play.results[1]["dealer_name"]) == ([], "Ana")
    assert play.report["dealer_name"] == "Léo Blanc"


def test_rules_and_limits_change_only_between_rounds():
    play = Play("bet 1 10; 4S 6D 4H").then(str(RulesChange(PRESETS["italian"]))).then("limits 20 100")
    assert (play.then("double").alerts, play.view["rules_pending"]) == ([], True)
    assert play.then("KC KD AS; bet 1 10; 4S 6D 4H; double").alerts == [
        "stake_out_of_limits",
        "illegal_action",
    ]


def test_a_supervisor_approves_the_rules_once_for_each_change():
    play = Play("approve; limits 10 100")
    assert play.view["rules_approved"]
    assert not play.then(str(RulesChange(PRESETS["italian"]))).view["rules_approved"]


def test_a_log_cut_from_a_night_keeps_its_round_numbers():
    assert list(Play("round 412; bet 1 10; AS 7D KH; round 3; bet 1 10; AS 7D KH").results) == [412, 413]
