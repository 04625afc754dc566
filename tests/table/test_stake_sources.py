"""Each source of a stake, at each moment of a round. Every expected value is worked out from the rule:

An amount is certain only if it was given or confirmed for this very round before its first card, or
afterwards by a person, whose raise reaches the pit and may need a PIN.

In round 1 box 1 staked 10. In round 2 it holds 20 against the dealer's 17, so it is paid its stake.
"""

from itertools import count

import pytest

from assistant.game import Rules
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command, Forbidden, RoundChanged
from assistant.table.meant_for import MeantFor
from assistant.table.table import Table

RULES = Rules.from_dict({"stakes": "all", "raise_needs_pin_above": "50"})
ROUND_1 = "bet 1 10; 9S 7D 9H; stand; KC"
MOMENTS = {  # What comes before the line under test, and after it.
    "before the first card": ("", "TS 7S KH; stand; TC"),
    "mid-deal": ("TS", "7S KH; stand; TC"),
    "mid-hand": ("TS 7S KH", "stand; TC"),
    "dealer's draw": ("TS 7S KH; stand", "TC"),
    "after the result": ("TS 7S KH; stand; TC", ""),
    "after next round": ("TS 7S KH; stand; TC; carry", ""),
    "after undo": ("TS 7S KH; undo; undo; undo", "TS 7S KH; stand; TC"),
    "after restart": ("TS 7S KH; restart", "stand; TC; restart"),
}
# What opens round 2, the line, and whether a supervisor gives it. A key and a touch send the same line.
SOURCES = {
    "croupier": ("bet 1 20", "stake 1 40", False),
    "croupier, past the threshold": ("bet 1 20", "stake 1 100", False),
    "tablet": ("bet 1 20", "stake 1 100", True),
    "sensor": ("sensed 1 20", "sensed 1 40", False),
    "sensor with a supervisor's login": ("sensed 1 20", "sensed 1 100", True),
    "sensor, on an emptied spot": ("sensed 1 20", "sensed 1 none; sensed 1 100", False),
    "sensor, over same bets": ("repeat", "sensed 1 100", False),
    "carried over": ("carry", "", False),
    "carried over, then keyed": ("carry", "stake 1 100", False),
    "same bets": ("repeat", "", False),
    "same bets, confirmed": ("repeat", "confirm", False),
    "same bets, then keyed": ("repeat", "stake 1 40", False),
}
# The euros that round 2 pays, or x1 for no amount. Then what the pit is told, or why the line was refused.
# The columns are the moments above.
EXPECTED = {
    "croupier": "40 | 40 raised | 40 raised | 40 raised | 40 raised | 20 ignored | 40 raised | 40 raised",
    "croupier, past the threshold": "100 | 20 pin | 20 pin | 20 pin | 20 pin | 20 ignored | 20 pin | 20 pin",
    "tablet": (
        "100 | 100 raised | 100 raised | 100 raised | 100 raised | 20 ignored | 100 raised | 100 raised"
    ),
    "sensor": "40 | 20 late_bet | 20 late_bet | 20 late_bet | 20 | 20 | 20 late_bet | 20 late_bet",
    "sensor with a supervisor's login": (
        "100 | 20 late_bet | 20 late_bet | 20 late_bet | 20 | 20 | 20 late_bet | 20 late_bet"
    ),
    "sensor, on an emptied spot": (
        "100 | 20 late_bet | 20 late_bet | 20 | 20 | 20 | 20 late_bet | 20 late_bet"
    ),
    "sensor, over same bets": "100 | x1 | x1 | x1 | x1 | x1 | x1 | x1",
    "carried over": "x1 | x1 | x1 | x1 | x1 | x1 | x1 | x1",
    "carried over, then keyed": "100 | 100 | 100 | 100 | 100 | x1 ignored | 100 | 100",
    "same bets": "x1 | x1 | x1 | x1 | x1 | x1 | x1 | x1",
    "same bets, confirmed": "10 | 10 | 10 | 10 | 10 | x1 ignored | 10 | 10",
    "same bets, then keyed": (
        "40 | 40 | 40 raised | 40 raised | 40 raised | x1 ignored | 40 raised | 40 raised"
    ),
}


class Night:
    def __init__(self, journal):
        self.journal, self.table, self.ids = journal, Table(journal, RULES), map(str, count())

    def play(self, lines, **command):
        for line in filter(None, lines.split("; ")):
            if line == "restart":
                self.table = Table(self.journal, RULES)
            else:
                self.table.enter(Command(next(self.ids), line, **command))
                self.journal.commit()

    def refusal(self, lines, **command):
        try:
            self.play(lines, **command)
        except Forbidden:
            return "pin"
        except RoundChanged:
            return "ignored"

    @property
    def shown(self):
        view = self.table.view()
        return MeantFor(view["round"], view["stage"])


@pytest.fixture
def night(tmp_path):
    with Journal(tmp_path / "journal") as journal:
        yield Night(journal)


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("source", SOURCES)
def test_what_is_paid_and_who_is_told(night, source, moment):
    (opening, line, supervisor), (before, after) = SOURCES[source], MOMENTS[moment]
    night.play(f"{ROUND_1}; {opening}; {before.removesuffix('; carry')}")
    meant_for = None if source.startswith("sensor") else night.shown
    night.play("carry" if before.endswith("carry") else "")  # From another screen, just before the line.
    refusal = night.refusal(line, supervisor=supervisor, meant_for=meant_for)
    night.play(after)

    view = night.table.view()
    (payout,) = view["settlement"]
    report = night.journal.results(1)[0]
    assert (view["settlement_round"], report["round"], payout["action"]) == (2, 2, "pay")
    paid = "x1" if payout["amount"] is None else str(payout["amount"] // 100)
    told = [*("raised" for _ in report.get("raises", [])), *(alert["kind"] for alert in report["alerts"])]
    expected = dict(zip(MOMENTS, EXPECTED[source].split(" | "), strict=True))
    assert " ".join(filter(None, [paid, *told, refusal])) == expected[moment]


OVER, BETTING = ROUND_1, f"{ROUND_1}; repeat"


@pytest.mark.parametrize(
    ("shown", "meanwhile", "line", "refusal"),
    [
        (BETTING, "TS", "play 2", "ignored"),  # It would end the round.
        (BETTING, "TS", "clear 1", "ignored"),  # It would deal the cards anew.
        (BETTING, "TS", "behind 1 5", "ignored"),
        (BETTING, "TS", "stake 1 20", None),
        (BETTING, "undo", "stake 1 20", "ignored"),
        (BETTING, "undo", "confirm", "ignored"),
        (BETTING, "undo", "play 2", "ignored"),
        (f"{BETTING}; TS", "", "bet 1 20", "ignored"),
        (OVER, "sensed 2 5", "repeat", "ignored"),  # It would bring back box 1.
        (OVER, "carry", "amount 1 20", "ignored"),
        (OVER, "carry", "clear 1", "ignored"),
        (OVER, "carry", "did play 2", "ignored"),
        (OVER, "carry", "play 2", None),
        (OVER, "carry; TS", "play 2", "ignored"),
        (OVER, "undo", "repeat", "ignored"),
        (OVER, "carry", "TS", None),
        ("", "bet 1 10", "bet 2 10", None),
        ("", "bet 1 10; TS", "bet 2 10", "ignored"),
    ],
)
def test_a_line_is_ignored_once_it_would_mean_something_else(night, shown, meanwhile, line, refusal):
    night.play(shown)
    meant_for = night.shown
    night.play(meanwhile)
    before = night.table.view()
    assert night.refusal(line, meant_for=meant_for) == refusal
    assert (night.table.view() == before) == bool(refusal)
