"""No line that a croupier can send erases an alert that the pit has acknowledged."""

import pytest

from tests.pit.playing import LOSS, WIN, acknowledge_all, alerts, get, reindexed


@pytest.mark.parametrize(
    ("played", "taking_back", "kind"),
    [
        ([*WIN, "5C"], ["undo"], "dealer_overdraw"),
        ([*WIN, "5C"], ["drop 5"], "dealer_overdraw"),
        ([*WIN, "5C"], ["holds 1 TS 2D 5C"], "dealer_overdraw"),
        (["bet 1 10", "?"], ["fix 1 TS", *WIN[1:]], "unread_card"),
        (["bet 1 900", "TS"], ["undo", "undo"], "stake_out_of_limits"),
        (["bet 1 10", "TS", "abandon"], ["undo"], "round_abandoned"),
        ([*LOSS, "fix 3 KD"], ["undo"], "result_changed"),
        ([*WIN, "undo"], ["8C"], "result_changed"),
    ],
)
def test_it_stays_on_record_as_taken_back(serve, played, taking_back, kind):
    served = serve()
    served.send(*played)
    acknowledge_all(served)
    assert [(alert.kind, alert.open) for alert in reindexed(served)] == [(kind, False)]
    served.send(*taking_back)
    (kept,) = [alert for alert in reindexed(served) if alert.ended]
    assert (kept.kind, kept.ended, kept.open) == (kind, "taken_back", False)
    assert "position" not in kept.detail
    shown = get(served, f"/api/pit/rounds/{kept.round_id}").json()["alerts"]
    assert [bool(alert["acknowledged"]) for alert in shown if alert["ended"]] == [True]


def test_the_same_error_made_again_is_a_fresh_alert(serve, either_config):
    served = serve(either_config)
    served.send(*WIN, "5C")
    acknowledge_all(served)
    served.send("undo", "6C")
    told = [(alert.detail["face"], alert.open, alert.ended) for alert in reindexed(served)]
    assert told == [("5C", False, "taken_back"), ("6C", True, None)]
    assert "1 taken back after it was acknowledged" in get(served, "/pit/reports/closing").text


def test_a_round_that_is_undone_altogether_takes_its_unseen_alert_with_it(serve):
    served = serve()
    served.send(*WIN, "bet 1 900", "TS")
    assert len(alerts(served)) == 1
    served.send("undo", "undo")
    assert alerts(served) == []
