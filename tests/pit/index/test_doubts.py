import pytest

from assistant.config import TableConfig
from assistant.pit.index import doubts
from tests.pit.playing import WIN, acknowledge_all, alerts, get, reindexed, rounds, tiles, write_past
from tests.waiting import eventually

# Box 2's double is refused, yet it takes one card: was it doubled?
DOUBTED = ["bet 1 10", "bet 2 10", "TS TH 9H QD 2C", "stand", "double", "8D", "stand", "8C"]


def in_doubt(served):
    return [alert for alert in alerts(served) if alert.kind == "in_doubt"]


@pytest.fixture
def served(serve):
    served = serve(rules="italian")
    served.send(*DOUBTED)
    return served


def test_a_doubt_answered_while_the_payouts_are_up_raises_no_alert(served):
    served.send("bet 1 10")
    reindexed(served)  # It raises whatever is due, at once.
    assert (in_doubt(served), rounds(served)[0].in_doubt) == ([], 1)
    served.send("answer 1 ok refused_key", *WIN[1:])
    reindexed(served)
    assert (in_doubt(served), rounds(served)[0].in_doubt) == ([], 0)


@pytest.mark.parametrize("moving_on", [["sweep"], ["bet 1 10", "TS"]])
def test_a_round_left_in_doubt_reaches_the_pit_until_it_is_ruled_on(served, moving_on):
    served.send(*moving_on)
    (alert,) = eventually(lambda: in_doubt(served))
    assert (alert.open, alert.detail["doubts"]) == (True, [{"kind": "refused_key", "boxes": [2]}])
    assert alert in reindexed(served)
    assert tiles(served)["1"]["alerts"][0]["id"] == alert.id
    assert alert.round_id in get(served, "/pit/rounds", alert="in_doubt").text
    for page in "/pit/reports", "/pit/reports/closing":
        assert "1 in doubt" in get(served, page).text
    acknowledge_all(served)
    served.send("amend 1 ok refused_key because it was a hit")
    assert [alert.ended for alert in reindexed(served) if alert.kind == "in_doubt"] == ["answered"]
    assert "in doubt</span>" not in get(served, "/pit/reports/closing").text


@pytest.mark.parametrize("shadow", [False, True])
def test_a_doubt_that_stands_unanswered_is_left_and_opens_unless_nobody_was_asked(serve, config, shadow):
    write_past(config, ("2025-01-10T21:00+00:00", DOUBTED), rules="italian")
    served = serve(config.model_copy(update={"tables": [TableConfig(shadow=shadow, rules="italian")]}))
    (alert,) = eventually(lambda: in_doubt(served))
    assert (alert.open, alert.raised) == (not shadow, rounds(served)[0].ended + doubts.ANSWER_SECONDS)
    assert alert in reindexed(served)
