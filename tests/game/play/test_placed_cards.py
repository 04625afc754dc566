from assistant.game import parse
from tests.game.helpers import Play

DEAL = "JS@2 8C@5 6D@D 9H@2 8S@5; "


def test_rounds_are_followed_with_no_keys_at_all():
    play = Play(DEAL + "seen split 5; 3C@5.1 KD@5.1+ QH@5.2 KS@D 2C@D; sweep")
    assert (play.hands, play.alerts) == (["JS 9H", "8C 3C KD", "8S QH"], [])
    assert [(box["multiple"], box["net"]) for box in play.report["boxes"]] == [(1, None), (2, None)]
    assert (play.then("AS@7 9D@D KS@7; stake 7 10").nets, play.report["round"]) == (["15.00"], 2)


def test_a_key_and_the_camera_do_not_double_or_split_twice():
    play = Play(DEAL + "stand; split; seen split 5; 3C@5; double; KD@5+")
    assert (play.hands, play.alerts) == (["JS 9H", "8C 3C KD", "8S"], [])


def test_a_later_box_may_surrender_or_double_with_no_stands_keyed():
    play = Play(DEAL, surrender="late")
    offered = {action["code"]: action["line"] for action in play.view["boxes"][4]["actions"]}
    assert Play(DEAL + offered["double"]).view["prompt"]["code"] == "card_to"
    assert (play.then(offered["surrender"]).view["prompt"]["code"], play.alerts) == ("dealer_draw", [])


def test_a_sideways_card_that_may_not_double_is_a_hit():
    play = Play(DEAL + "2C@5+", extends="italian")
    assert (play.view["prompt"]["total"], play.alerts) == (18, ["illegal_action"])


def test_a_card_on_a_finished_hand_is_held_and_flagged():
    play = Play(DEAL + "2C@5; 2D@2")
    assert (play.hands, play.alerts) == (["JS 9H", "8C 8S 2C"], ["illegal_action"])


def test_a_reader_places_an_earlier_card_and_undo_takes_back_the_card():
    play = Play("play 1; play 2; JS 5C 6D 3H 6S; 4C; place 6 2+")
    assert (play.hands, play.report["boxes"][1]["hands"][0]["doubled"]) == (["JS 3H", "5C 6S 4C"], True)
    assert (play.report["mends"], play.then("undo").hands) == ([], ["JS 3H", "5C 6S"])


def test_a_double_that_the_camera_missed_or_imagined_is_corrected():
    play = Play(DEAL + "2C@5").then("did double 5 before 6")
    assert play.view["prompt"]["code"] == "dealer_draw"
    assert Play(DEAL + "2C@5+").then("move 6 5").view["prompt"]["code"] == "decide"


def test_may_i_agrees_with_doing_it():
    game = Play(DEAL).game
    lines = ["2C@2", "2C@5", "2C@D", "seen split 5", "2C@3", "2C@5.2", "split 5", "seen split 2"]
    assert [game.allows(parse(line)[0]) for line in lines] == [True] * 4 + [False] * 4
    assert [not Play(DEAL + line).alerts for line in lines] == [True] * 4 + [False] * 4
