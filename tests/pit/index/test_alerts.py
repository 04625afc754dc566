import pytest

from assistant.pit import schema
from assistant.pit.queries.records import disputed_rounds
from tests.pit.playing import (
    LOSS,
    WIN,
    alerts,
    get,
    journalled,
    post,
    reindexed,
    results,
    rounds,
    rows,
    rule,
    tiles,
)
from tests.waiting import eventually


def test_an_alert_arrives_in_mid_round_and_stays_acknowledged_after_the_result(serve):
    served = serve()
    served.send("bet 1 900", "TS")
    (alert,) = alerts(served)
    assert tiles(served)["1"]["alerts"][0]["kind"] == "stake_out_of_limits"
    post(served, "/api/pit/acknowledgements", alerts=[alert.id])
    served.send("9H QD", "stand", "8C")
    assert [(alert.id, False)] == [(each.id, each.open) for each in alerts(served)]
    assert tiles(served)["1"]["open"] == 0


def test_acknowledging_all_spares_an_alert_that_came_after_those_on_screen(serve):
    served = serve()
    over_the_limit = ["bet 1 900", *WIN[1:]]
    served.send(*over_the_limit * 4)
    seen = alerts(served)[-1].raised
    assert (tiles(served)["1"]["open"], len(tiles(served)["1"]["alerts"])) == (4, 3)
    served.send(*over_the_limit)
    assert len(alerts(served)) == 5
    post(served, "/api/pit/acknowledgements/all", table="1", until=seen)
    assert [alert["number"] for alert in tiles(served)["1"]["alerts"]] == [5]


def test_a_missed_shuffle_does_not_flood_the_pit(serve):
    served = serve()
    served.send("shuffle", "burn none", *(WIN * 10))
    listed = [alert["kind"] for report in results(served.table) for alert in report["alerts"]]
    assert listed.count("impossible_card") > 3
    assert [alert.kind for alert in alerts(served)].count("impossible_card") == 3
    assert sum(round.open_errors for round in rounds(served)) == 3


def test_an_alert_goes_when_its_cause_is_undone(serve):
    served = serve()
    served.send(*WIN, "5C")
    assert [alert.kind for alert in alerts(served)] == ["dealer_overdraw"]
    served.send("undo")
    assert alerts(served) == []


def test_a_changed_result_reaches_the_pit_with_before_after_and_what_is_owed(serve):
    served = serve()
    served.send(*LOSS, "fix 3 KD")
    (alert,) = alerts(served)
    (box,) = alert.detail["boxes"]
    assert (box["before"]["net"], box["after"]["net"], box["owed"]) == ("-10.00", "10.00", "20.00")


def test_a_withdrawn_result_is_told_until_the_same_one_is_shown_again(serve):
    served = serve()
    served.send(*WIN, "undo")
    assert [alert.detail["after"]["status"] for alert in alerts(served)] == ["withdrawn"]
    assert rows(served, schema.tallies) == []
    served.send("8C")
    assert alerts(served) == []


def test_acknowledging_a_withdrawal_does_not_hide_the_different_result_that_follows(serve):
    served = serve()
    served.send(*WIN, "undo")
    post(served, "/api/pit/acknowledgements", alerts=[alerts(served)[0].id])
    served.send("AC")
    seen, alert = alerts(served)
    assert (seen.ended, alert.open) == ("replaced", True)
    assert alert.detail["boxes"][0]["owed"] == "-10.00"


def test_naming_an_unknown_stake_is_no_change_but_amending_a_known_one_is(serve):
    served = serve()
    served.send("play 1", *WIN[1:], "stake 1 25")
    assert alerts(served) == []
    served.send("stake 1 30")
    told = {alert.kind: alert.detail for alert in alerts(served)}
    assert (told.keys(), told["result_changed"]["boxes"][0]["owed"]) == ({"result_changed"}, "5.00")


def test_an_answered_stake_that_is_undone_and_retyped_is_a_changed_result(serve):
    served = serve()
    served.send("play 1", *WIN[1:], "amount 1 25", "undo", "amount 1 250")
    assert [alert.kind for alert in alerts(served)] == ["result_changed"]


def test_an_abandoned_round_reaches_the_pit_with_its_stakes(serve):
    served = serve()
    served.send("bet 2 40", "TS 9H", "abandon")
    (alert,) = alerts(served)
    assert (alert.kind, alert.detail["before"]["status"]) == ("round_abandoned", "playing")
    assert alert.detail["boxes"][0]["before"]["stake"] == "40.00"


@pytest.mark.parametrize(
    ("played", "kind"),
    [(["TS 9H QD", "stand"], "dealer_underdraw"), (["TS 9H QD", "stand", "?"], "round_abandoned")],
)
def test_a_round_left_for_the_next_reaches_the_pit_with_its_stakes(serve, played, kind):
    served = serve()
    served.send("bet 2 40", *played, *WIN)
    (alert,) = [alert for alert in alerts(served) if alert.kind == kind]
    assert (alert.number, alert.open, alert.detail["after"]["status"]) == (1, True, "incomplete")
    assert alert.detail["boxes"][0]["before"]["stake"] == "40.00"


def test_a_ruling_sent_twice_is_journalled_once_with_its_whole_reason(serve):
    served = serve()
    served.send(*WIN, *LOSS, *LOSS, *LOSS)
    first = rounds(served)[0]
    for _ in range(2):
        assert rule(served, first, "void 1", "camera #3\nshows it", id="same").status_code == 202
        eventually(lambda: rounds(served)[0].status == "void")
    assert [row.state for row in rows(served, schema.requests)] == ["done"]
    (ruling,) = [
        entry for entry in journalled(served.table) if entry.kind == "input" and entry.source == "pit"
    ]
    assert ruling.text == "void 1 because camera ＃3 shows it"


def test_a_ruling_on_a_version_that_has_since_changed_is_not_applied(serve):
    served = serve()
    served.send(*WIN)
    judged = rounds(served)[0]
    served.send("fix 4 AC")
    rule(served, judged, "void 1")
    eventually(lambda: rows(served, schema.requests)[0].state == "outdated")
    assert rounds(served)[0].status == "settled"
    assert get(served, f"/api/pit/rounds/{judged.id}").json()["requests"][0]["state"] == "outdated"


def test_a_shuffle_after_the_result_does_not_outdate_a_ruling(serve):
    served = serve()
    served.send(*WIN)
    judged = rounds(served)[0]
    served.send("shuffle", "dealer Ana")
    rule(served, judged, "void 1")
    assert eventually(lambda: rounds(served)[0].status == "void")


def test_letting_an_illegal_action_stand_in_mid_round_closes_its_alert(serve):
    served = serve(rules="italian")
    served.send("bet 1 10", "TS 9H 2D", "double")
    (alert,) = alerts(served)
    rule(served, rounds(served)[0], f"allow 1 {alert.detail['position']}")
    eventually(lambda: not alerts(served)[0].open)
    assert served.table.view["boxes"][0]["hands"][0]["doubled"]


def test_only_a_ruling_on_that_round_with_a_reason_can_be_requested(serve):
    served = serve()
    served.send(*WIN)
    round = rounds(served)[0]
    for line, reason in (
        ("void 2", "why"),
        ("dealer Ana", "why"),
        ("void 1", " "),
        ("amend 1 fix 4 ZZ", "why"),
    ):
        assert rule(served, round, line, reason).status_code == 422
    assert rows(served, schema.requests) == []


def test_rounds_with_an_alert_a_ruling_or_a_mark_are_disputed(serve):
    served = serve()
    served.send(*WIN, "5C", "sweep", *WIN, *WIN, *WIN, "amend 4 fix 4 8D because wrong suit")
    post(served, f"/api/pit/rounds/{rounds(served)[2].id}/keep", keep=True)
    assert disputed_rounds(served.house.config, "1") == {1, 3, 4}


def test_a_raised_stake_arrives_in_mid_round_and_a_further_raise_is_news(serve):
    served = serve()
    served.send("bet 1 20", "TS 6D TH", "stake 1 100")
    (alert,) = alerts(served)
    assert (alert.kind, alert.detail["stake"]["hands"]) == ("stake_raised", [["TS", "TH"]])
    post(served, "/api/pit/acknowledgements", alerts=[alert.id])
    served.send("stake 1 400", "stand", "KC 9S")
    assert [each.detail["stake"]["after"] for each in reindexed(served) if each.open] == ["400.00"]


def test_an_amount_given_for_its_payout_changes_no_result(serve):
    served = serve()
    served.send("play 1", "AS 7D KH", "amount 1/2 10", "carry", "answer 1 amount 1 20")
    assert (results(served.table)[0]["boxes"][0]["net"], alerts(served)) == ("45.00", [])


def test_a_lowered_stake_and_a_sensors_late_bet_arrive_with_their_amounts(serve):
    served = serve()
    served.send("bet 1 100", "bet 2 50", "TS TC TD 6H 6C", "stake 1 5", "sensed 2 10")
    expected = {"stake_lowered": "5.00", "late_bet": "10.00"}
    assert {each.kind: each.detail["stake"]["after"] for each in alerts(served)} == expected
    served.send("stand", "stand", "KC")
    assert {each.kind: each.detail["stake"]["after"] for each in reindexed(served)} == expected
