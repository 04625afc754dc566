import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from assistant.cards import DECK, Card
from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer
from assistant.setup.adaptation import DeckView, Score, adapt
from calibration.training.designs import own_design
from tests.readers.recognition.felt import felt, lay, names

# Boer, Vrouw, Heer: to a reader that knows French decks, this queen is a jack.
DUTCH = replace(own_design(), letters="ABVH")
HAND = ["7S", "AD", "JC", "KH", "QD", "QS"]


def view(card, design):
    return lay(felt(200, 200), str(card), 100, 100, DECK.index(card) % 7 * 5, design=design)


def hand(design):
    """Smaller than the deck was shown, overlapping and turned."""
    picture = felt()
    for number, name in enumerate(HAND):
        lay(picture, name, 140 + 36 * number, 110 + 26 * number, 12, 115, design)
    return picture


@pytest.fixture(scope="module")
def dutch():
    return adapt([DeckView(view(card, DUTCH), (card,)) for card in DECK])


@pytest.fixture
def saved(dutch, tmp_path):
    dutch.save(tmp_path / "house-deck.npz")
    return tmp_path / "house-deck.npz"


def rewrite(path, **changes):
    with np.load(path) as file:
        arrays = dict(file) | changes
    np.savez(path, **arrays)


def test_a_deck_that_the_stock_reader_gets_wrong_is_learnt(dutch, saved):
    assert dutch.before.wrong >= 4
    assert (dutch.after, dutch.missing) == (Score(cards=52, read=52, asked=0, wrong=0), ())
    assert names(Recognizer().cards(hand(DUTCH))) != HAND
    assert names(Recognizer(house_deck=saved).cards(hand(DUTCH))) == HAND


def test_a_joker_stays_a_joker(saved):
    assert names(Recognizer(house_deck=saved).cards(lay(felt(), DUTCH.joker(), 240, 180, 15, 220))) == [
        "joker"
    ]


def test_a_deck_saved_under_earlier_weights_is_fitted_again(tmp_path):
    saved = Path(shutil.copy(Path(__file__).parents[2] / "fixtures/decks/dutch-1.npz", tmp_path))
    rewrite(saved, namer_digest="earlier", correction=np.zeros((3, 3)))
    assert names(Recognizer(house_deck=saved).cards(hand(DUTCH))) == HAND


def test_without_labels_a_face_that_is_claimed_twice_is_not_taught():
    picture, shown = felt(1000, 540), [card for card in DECK if card.suit in "SH"]
    for number, card in enumerate(shown):
        lay(picture, str(card), 60 + number % 9 * 110, 90 + number // 9 * 175, height=130, design=DUTCH)
    result = adapt([DeckView(picture)])
    assert result.before.wrong == 2
    assert {Card.parse("JS"), Card.parse("QS")} <= set(result.missing)
    assert Card.parse("7S") not in result.missing


def test_each_picture_is_counted_once_and_one_that_shows_another_card_is_disputed():
    hearts = [card for card in DECK if card.suit == "H"]
    views = [DeckView(view(card, None), (card,)) for card in hearts]
    with_a_neighbour = lay(lay(felt(340, 200), "2C", 90, 100), "9D", 250, 100)
    views += [DeckView(with_a_neighbour, (Card.parse("2C"),)), DeckView(felt(200, 200), (Card.parse("3C"),))]
    result = adapt(views)
    assert result.before == Score(cards=15, read=13, asked=1, wrong=1)
    assert sum(result.after[1:]) == 15
    assert result.disputes[13] == Card.parse("9D")


def test_too_few_cards_are_refused():
    with pytest.raises(BadInput, match="only 1 cards could be made out"):
        adapt([DeckView(view(DECK[0], DUTCH)), DeckView(felt())])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_text("frame = [1920, 1080]"), "not a house deck"),
        (lambda path: rewrite(path, correction=np.zeros(3)), "damaged"),
        (lambda path: rewrite(path, version=2), "later version"),
        (lambda path: path.unlink(), "no such file"),
    ],
)
def test_an_unusable_file_is_refused_by_name(saved, spoil, cause):
    spoil(saved)
    with pytest.raises(BadInput, match=rf"house-deck\.npz: .*{cause}"):
        Recognizer(house_deck=saved)
