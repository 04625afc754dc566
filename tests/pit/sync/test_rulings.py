"""Rulings asked for in the pit, and their preview."""

import pytest

from tests.pit.playing import LOSS, WIN, get, journalled, results, rounds, rule
from tests.waiting import eventually

TWO_BOXES = ["bet 1 10", "bet 2 20", "TS TD 9H 7D QS", "stand", "stand", "KC"]  # 17 and 20 against 19.


def owed(round):
    return [
        {key: each[key] for key in ("box", "amount", "stakes")}
        for each in round["balances"]
        if each["amount"]
    ]


def preview(served, round, line):
    return get(served, f"/api/pit/rounds/{round.id}/preview", line=line)


def page_after(served, round):
    """Once the table has dealt with every request."""

    def page():
        return get(served, f"/api/pit/rounds/{round.id}").json()

    eventually(lambda: all(request["state"] != "pending" for request in page()["requests"]))
    return page()


def asked_of(served):
    entries = journalled(served.table)
    return [entry.text for entry in entries if (entry.source, entry.kind) == ("pit", "input")]


@pytest.mark.parametrize("later", [[], LOSS[:1], LOSS, LOSS * 3], ids=len)
def test_the_preview_knows_that_the_next_round_closed_this_one(serve, later):
    served = serve()
    served.send("bet 1 10", "TS 9H 7D", "stand", *later)
    round = rounds(served)[0]
    short = preview(served, round, "amend 1 holds 1 TS QD because a queen").json()
    assert (short["status"], short["short"]) == (("incomplete", "D") if later else (None, None))
    whole = preview(served, round, "amend 1 holds 1 TS QD and D 9H 8C because a queen").json()
    won = [{"box": 1, "amount": 1000, "stakes": 0}]
    assert (whole["difference"], owed(whole)) == (won, won if later else [])
    assert whole["version"] == round.version
    assert asked_of(served) == []


def test_the_preview_folds_entries_of_the_first_format_as_they_were_meant(serve):
    # The first format ignored a key given in a pause, so the 2 is a hit: 19 against 19.
    served = serve()
    served.send(
        "format 1", "bet 1 10", "TS 9H 7D", "table paused", "stand", "table open", "2C", "stand", "KC"
    )
    served.send("format 2", *LOSS * 2)
    shown = preview(served, rounds(served)[0], "amend 1 holds D 9H 8C because an eight").json()
    assert shown["view"]["boxes"][0]["hands"][0]["total"] == 19
    assert owed(shown) == [{"box": 1, "amount": 1000, "stakes": 0}]


def test_the_preview_is_only_of_rulings_on_its_round(serve):
    served = serve()
    served.send(*WIN, *WIN)
    for line in "void 2 because x", "stand":
        answer = preview(served, rounds(served)[0], line)
        assert (answer.status_code, answer.json()["detail"]) == (422, "that is not a ruling on round 1")


def test_a_request_counts_once_for_each_wording(serve):
    served = serve()
    served.send(*LOSS)
    [round] = rounds(served)
    for stake in 20, 20, 30, 30:
        assert rule(served, round, f"amend 1 stake 1 {stake}", "miscounted", id="lost").status_code == 202
        page = page_after(served, round)
    assert asked_of(served) == [f"amend 1 stake 1 {stake} because miscounted" for stake in (20, 30)]
    assert (page["requests"], owed(page)) == ([], [{"box": 1, "amount": -2000, "stakes": 0}])


def test_two_balances_are_closed_from_one_look_at_the_round_with_no_reason(serve):
    served = serve()
    served.send(*TWO_BOXES, "void 1 because a misdeal")
    [round] = rounds(served)
    for line in "owed 1 1 paid", "owed 1 2 collected":
        assert rule(served, round, line, reason="").status_code == 202
        page = page_after(served, round)
    closed = [(debt["how"], debt["amount"]) for debt in page["debts_closed"]]
    assert (owed(page), closed) == ([], [("paid", 1000), ("collected", -2000)])


def test_a_balance_that_changed_since_it_was_seen_is_not_closed(serve):
    served = serve()
    served.send(*LOSS, "amend 1 stake 1 20 because miscounted")
    [round] = rounds(served)
    served.send("amend 1 stake 1 50 because miscounted again")
    rule(served, round, "owed 1 1 collected", reason="")
    assert [request["state"] for request in page_after(served, round)["requests"]] == ["outdated"]
    assert owed(results(served.table)[0]) == [{"box": 1, "amount": -4000, "stakes": 0}]


def test_a_ruling_that_does_not_fit_is_not_journalled(serve):
    served = serve()
    served.send(*LOSS)
    [round] = rounds(served)
    rule(served, round, "amend 1 fix 40 2C")
    assert [request["state"] for request in page_after(served, round)["requests"]] == ["refused"]
    assert asked_of(served) == []


def test_of_two_rulings_in_the_same_words_only_the_one_without_effect_is_marked(serve):
    served = serve()
    served.send(LOSS[0], "behind 1 5", *LOSS[1:], *["amend 1 clear 1/2 because nobody was behind"] * 2)
    page = page_after(served, rounds(served)[0])
    assert [step["without_effect"] for step in page["steps"] if step["kind"] == "ruling"] == [False, True]


def test_one_that_was_journalled_without_effect_is_marked_in_its_step(serve):
    served = serve()
    served.send(*LOSS, "amend 1 fix 40 2C because misread", "amend 1 stake 1 20 because miscounted")
    page = page_after(served, rounds(served)[0])
    assert [step["without_effect"] for step in page["steps"] if step["kind"] == "ruling"] == [True, False]
    assert page["requests"] == []
