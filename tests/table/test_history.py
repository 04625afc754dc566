"""Nothing moves a round once it is stored."""

from itertools import count

import pytest

from assistant.game import PRESETS, report_of
from assistant.game.corrections import unlikely_play
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command, Forbidden
from assistant.table.history import revisit
from assistant.table.table import Table

# The missed three is the box's or the dealer's, and only how people usually play chooses.
AMBIGUOUS = "bet 1 100; KC 6D 4S; stand; AD; insert 4 3S"

ids = count()


def played(log, journal=None, supervisor=True):
    table = Table(journal or Journal(), PRESETS["montmartre"])
    for line in log.split(";"):
        table.enter(Command(str(next(ids)), line, supervisor=supervisor))
    table.journal.commit()
    return table


def hand(round):
    return report_of(round)["boxes"][0]["hands"][0]["cards"]


def test_the_story_that_was_shown_outlasts_a_change_of_weights(monkeypatch):
    table = played(AMBIGUOUS)
    assert hand(table.game.round) == ["KC", "4S"]
    monkeypatch.setattr(unlikely_play, "HABITS", unlikely_play.HABITS._replace(hit_against_a_weak_card=-9))
    assert hand(played(AMBIGUOUS).game.round) == ["KC", "4S", "3S"]
    assert hand(Table(table.journal, PRESETS["montmartre"]).game.round) == ["KC", "4S"]
    assert hand(revisit(table.journal, 1).find(1)) == ["KC", "4S"]


def test_a_doubt_outlives_a_restart():
    table = played("bet 1 100; KC 7D 6S; stand; TD; insert 4 3S")
    restarted = Table(table.journal, PRESETS["montmartre"])
    assert restarted.view()["questions"][0]["boxes"] == [1]
    assert restarted.view()["questions"] == table.view()["questions"]


def test_a_croupier_answers_for_the_last_round_only_until_the_next_card():
    answer = "answer 1 ok cards_missing"
    log = "bet 1 10; TS 7D 9H; gap; stand; TD; repeat"
    assert played(f"{log}; {answer}", supervisor=False).journal.results(1)[0]["certain"]
    with pytest.raises(Forbidden):
        played(f"{log}; 2S; {answer}", supervisor=False)


def test_a_first_format_journal_whose_ruling_lost_its_cards_to_burns_still_opens():
    table = played("format 1; bet 1 10; KS 6C 9D; stand; shuffle; complete 1 TH 3S because drawn late")
    assert Table(table.journal, PRESETS["montmartre"]).hidden() == {}
