import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from assistant.cli.rules import app
from assistant.errors import BadInput
from assistant.game import PRESETS, Rules
from assistant.game.views.wording import describe
from assistant.rulesfile import load_rules


def loaded(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "club.toml"
    path.write_text(text, encoding=encoding)
    return load_rules(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_extends_a_preset(tmp_path, encoding):
    rules = loaded(tmp_path, 'extends = "Italian"\r\nmin_bet = "2,50"\r\nmax_bet = 100\r\n', encoding)
    assert rules == replace(PRESETS["italian"], name="club", min_bet=250, max_bet=10000)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dekcs = 6", "did you mean 'decks'"),
        ("decks = 9", "from 1 to 8"),
        ("decks = true", "whole number"),
        ('hole_card = "yes"', "true or false"),
        ('surrender = "lat"', "did you mean 'late'"),
        ('blackjack_pays = "3:0"', "not a ratio"),
        ('min_bet = "900"', "over max_bet"),
        ('smallest_chip = "0"', "more than zero"),
        ('chips = ["0.75"]', "multiple of smallest_chip"),
        ('side_bets = ["lucky-ladys"]', "did you mean 'lucky-ladies'"),
        ("side_limits.hyper = {min = 9, max = 2}", "side_limits: hyper: min is over max"),
        ("side_limits.hyper.maximum = 50", "did you mean 'max'"),
        ("paytables.perfect-pairs.mixd = 5", "did you mean 'mixed'"),
        ("[remedies]\nmissed_box = 4", "give text"),
    ],
)
def test_a_bad_rule_is_refused_with_its_line_and_cause(tmp_path, line, cause):
    with pytest.raises(BadInput, match=f"club.toml, line 2: .*{cause}"):
        loaded(tmp_path, f'extends = "montmartre"\n{line}')


def test_invisible_characters_are_dropped_from_text():
    assert Rules.from_dict({"name": "Cercle\u200b  Clichy\ud800"}).name == "Cercle Clichy"


def test_a_misspelt_preset_gets_the_nearest_name():
    with pytest.raises(BadInput, match="did you mean 'montmartre'"):
        load_rules("monmartre")


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_rules_survive_json(rules):
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules


def test_every_option_changes_the_plain_words():
    others = {
        "name": "club", "decks": 2, "burn": 1, "dealer_hits_soft_17": True, "blackjack_pays": "6:5",
        "double_on": "10-11", "double_soft_as_hard": True, "double_after_split": False, "max_hands": 2,
        "resplit_aces": True, "insurance": False, "surrender": "late", "dealer_blackjack_takes": "obbo",
        "hole_card": True, "shuffler": "continuous", "min_bet": "10", "max_bet": "50", "smallest_chip": "1",
        "rounding": "up", "side_bets": ["21+3"], "exposed_card": "offer", "burn_on_dealer_change": 1,
        "currency": "CHF", "chips": ["25"], "paytables": {"hyper": {"bust": 3}},
        "remedies": {"missed_box": "Call."}, "hints": "few", "stakes": "all", "raise_needs_pin_above": "50",
        "side_limits": {"hyper-bust": {"max": "50"}},
    }  # fmt: skip
    base = {"extends": "italian", "side_bets": ["hyper"]}
    assert others.keys() == Rules().to_dict().keys()
    words = {describe(Rules.from_dict(base | {key: value})) for key, value in others.items()}
    assert len(words | {describe(Rules.from_dict(base))}) == len(others) + 1


def test_rules_show_prints_a_preset():
    assert "Double on 9, 10 or 11 only" in CliRunner().invoke(app, ["italian"]).output
