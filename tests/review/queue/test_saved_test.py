import pytest

from assistant.game import PRESETS, Rules
from assistant.review.queue.saved_test import rules_file
from assistant.rulesfile import load_rules

HOUSE = {"name": 'Zoé\'s "club"', "side_bets": ["21+3"], "remedies": {"mispay": "Call the pit.\\"}}


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules.from_dict(HOUSE)], ids=lambda rules: rules.name)
def test_a_saved_tests_rules_are_the_reviews(rules, tmp_path):
    (tmp_path / "rules.toml").write_text(rules_file(rules.to_dict()), encoding="utf-8")
    assert load_rules(tmp_path / "rules.toml") == rules
