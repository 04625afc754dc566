"""An error counts against a dealer only if no other had a hand in its round."""

import pytest

from tests.pit.playing import get, rounds, write_past

BEGUN = "dealer Ana; bet 1 50; bet 2 20; TS 9H 7D 9S 3H; stand 1"
ENDED = f"{BEGUN}; 5D; stand; KD"
SLIP = "5C; discard 6; 5D; stand; KD"
PAID_A_LOSER = "stacks 2 1 added 0 given 1 swept; stacks final"

CASES = {
    f"{BEGUN}; {SLIP}": "Ana",
    f"{BEGUN}; dealer Ana; {SLIP}": "Ana",
    f"{BEGUN}; dealer Ben; {SLIP}": "Ana + Ben",
    f"{BEGUN}; 5C; dealer Ben; discard 6; 5D; stand; KD": "Ana + Ben",
    f"{BEGUN}; dealer Ben; 5C; dealer Ana; discard 6; 5D; stand; KD": "Ana + Ben",
    f"{BEGUN}; dealer Abe; 5C; dealer Ben; discard 6; 5D; stand; KD": "Abe + Ana + Ben",
    f"dealer Ana; bet 1 50; dealer Ben; bet 2 20; TS 9H 7D 9S 3H; stand 1; {SLIP}": "Ben",
    f"{BEGUN}; {SLIP}; dealer Ben; sweep": "Ana",
    f"{ENDED}; dealer Ben; amend 1 fix 7 QD because seen": "Ana",
    f"{ENDED}; dealer Ben; stake 1 40": "Ana + Ben",
    f"{ENDED}; dealer Ben; {PAID_A_LOSER}": "Ana + Ben",
    f"{ENDED}; {PAID_A_LOSER}; dealer Ben; sweep": "Ana",
    f"{ENDED}; dealer Ben; undo; QD": "Ana + Ben",
    f"{BEGUN.removeprefix('dealer Ana; ')}; dealer Ben; {SLIP}": "",
}


@pytest.mark.parametrize(("script", "name"), CASES.items())
def test_whose_round_it_is(serve, config, script, name):
    write_past(config, ("2025-01-10T21:00+00:00", script.split("; ")))
    assert [(round.status, round.dealer) for round in rounds(serve(config))] == [("settled", name)]


def test_a_shared_rounds_error_is_under_neither_dealer_alone(serve):
    served = serve()
    served.send(*f"{ENDED}; bet 1 50; bet 2 20; TC 9C 7C 9D 3D; stand 1; dealer Ben; 5C".split("; "))
    assert [round.dealer for round in rounds(served)] == ["Ana", "Ana + Ben"]
    served.send("discard 6", "5H", "stand", "KH")
    heading, *lines = (
        line.split(",") for line in get(served, "/api/pit/export.csv", by="dealer").text.splitlines()
    )
    errors = heading.index("Dealing errors")
    assert [(line[0], line[errors]) for line in lines] == [("Ana", "0"), ("Ana + Ben", "1")]
    assert "charged to neither" in get(served, "/pit/reports").text
    assert "Ana + Ben · shared round" in get(served, "/pit/rounds").text
    assert rounds(served)[1].id not in get(served, "/pit/rounds", dealer="Ana").text
    assert "Ana + Ben" not in get(served, "/pit/reports/closing").text
