import re
from pathlib import Path
from string import Formatter

import pytest

from assistant.game import REMEDIES
from assistant.web import catalogs
from assistant.web.catalogs import LANGUAGES, Translator, messages, read_catalog

STATIC = Path(catalogs.__file__).parent / "static"


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("path", sorted(catalogs.FOLDER.glob("*.toml")), ids=lambda path: path.name)
def test_every_message_is_in_three_languages_with_the_same_blanks(path):
    for key, texts in read_catalog(path).items():
        assert texts.keys() == LANGUAGES.keys(), key
        assert all(texts.values()), key
        assert blanks(texts["fr"]) == blanks(texts["it"]) == blanks(texts["en"]), key


def test_every_message_that_the_display_names_exists():
    scripts = [*STATIC.glob("table/**/*.js"), *STATIC.glob("lib/**/*.js")]
    named = {key for path in scripts for key in re.findall(r'\bt\("([^"]+)"', path.read_text("utf-8"))}
    known = messages("table", "en")
    assert len(named) > 50
    assert [key for key in named if key not in known and f"{key}.other" not in known] == []


def test_every_irregularity_has_a_name_and_a_remedy():
    known = messages("table", "fr")
    for kind in REMEDIES:
        assert any(key.startswith(f"remedy.{kind}") for key in known), kind
        assert f"alert.{kind}" in known


def test_a_count_picks_the_form_that_its_language_uses():
    assert Translator("table", "en")("rules.decks", count=0) == "0 decks"
    assert Translator("table", "fr")("rules.decks", count=0) == "0 jeu"
    assert Translator("table", "it")("rules.decks", count=6) == "6 mazzi"
