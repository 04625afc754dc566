"""The croupier's undo passes over what the supervisor's tablet has keyed."""

from assistant.game import Rules
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table


def winnings(path, *lines):
    """A line that starts with `>` is the tablet's. The table is restarted before each."""
    for id, line in enumerate(lines):
        with Journal(path / "table.db") as journal:
            source = "tablet" if line.startswith(">") else "keypad"
            Table(journal, Rules.from_dict({})).enter(Command(str(id), line.lstrip("> "), source))
            journal.commit()
    with Journal(path / "table.db", readonly=True) as journal:
        [report] = journal.final_results()
    return [box["net"] for box in report["boxes"]]


def test_undo_takes_back_the_croupiers_stand_and_leaves_the_tablets_stake(tmp_path):
    lines = "bet 1 200", "5S 7H 4D", "stand", "> stake 1 100", "undo", "JH", "stand", "KD"
    assert winnings(tmp_path, *lines) == ["100.00"]


def test_it_takes_back_the_croupiers_own_stake(tmp_path):
    lines = "bet 1 200", "TS 7H 9D", "> stake 1 100", "stake 1 50", "undo", "stand", "KD"
    assert winnings(tmp_path, *lines) == ["100.00"]


def test_it_takes_back_a_card_from_under_several_of_the_tablets_lines(tmp_path):
    lines = "play 1", "play 2", "2S", "> stake 1 10", "> stake 2 20", "undo", "TS TD 7H 9S 9D"
    assert winnings(tmp_path, *lines, "stand", "stand", "KD") == ["10.00", "20.00"]


def test_it_stops_at_an_earlier_correction_that_would_take_the_stake_with_it(tmp_path):
    lines = "bet 1 200", "TS 7H 2D", "fix 3 9D", "> stake 1 100", "undo", "stand", "KD"
    assert winnings(tmp_path, *lines) == ["100.00"]
