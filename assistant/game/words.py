"""Taking a line of the table log a word at a time."""

from collections.abc import Collection
from typing import TypeVar

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.game.faces import BOXES, Face, Place
from assistant.game.money import NOTHING, Gain, parse_gain, parse_money

MAX_LINE = 4000
MAX_RULES_LINE = 20_000
MAX_BETTORS = 20
MAX_FACES = 52  # In one burn, or to complete a round.

_Word = TypeVar("_Word", bound=str)


def without_comment(line: str) -> str:
    text = line.partition("#")[0].strip()
    if len(text) > MAX_LINE and (len(text) > MAX_RULES_LINE or text[:5].lower() != "rules"):
        raise BadInput(f"the line is over the limit of {MAX_LINE} characters")
    if "\n" in line.strip() or "\r" in line.strip():
        raise BadInput("give one command a line")
    return text


class Words:
    """What follows a command, to be taken a word at a time."""

    def __init__(self, words: list[str], usage: str) -> None:
        self.left = words
        self.usage = usage

    def word(self) -> str:
        if not self.left:
            raise BadInput(f"something is missing: write `{self.usage}`")
        return self.left.pop(0)

    def skip(self, word: str) -> bool:
        found = bool(self.left) and self.left[0].lower() == word
        if found:
            self.left.pop(0)
        return found

    def end(self) -> None:
        if self.left:
            raise BadInput(f"{quoted(self.left[0])} is not expected here: write `{self.usage}`")

    def text(self, longest: int) -> str:
        text = " ".join([self.word(), *self.left])
        self.left = []
        return plain_text(text, longest)

    def one_of(self, choices: Collection[_Word]) -> _Word:
        word = self.word().lower()
        for choice in choices:
            if choice == word:
                return choice
        raise BadInput(f"{quoted(word)} is not one of {', '.join(choices)}{did_you_mean(word, choices)}")

    def number(self, what: str = "a card's number") -> int:
        return whole_number(self.word(), what, 999_999_999)

    def count(self) -> int:
        return 0 if self.skip("0") else self.number("a count")

    def box(self) -> int:
        return whole_number(self.word(), "a box", BOXES[-1])

    def who(self) -> tuple[int, int]:
        box, slash, bettor = self.word().partition("/")
        return whole_number(box, "a box", BOXES[-1]), whole_number(
            bettor, "a bettor", MAX_BETTORS
        ) if slash else 1

    def hand(self) -> Place:
        place = Place.parse(self.word())
        if not place.box:
            raise BadInput("the dealer makes no decisions: give a box from 1 to 7")
        return place

    def amount(self) -> int:
        return parse_money(self.word())

    def gain(self) -> Gain:
        return sum(map(parse_gain, self.text(100).split()), NOTHING)

    def face(self) -> Face:
        return Face.parse(self.word())

    def faces(self) -> tuple[Face, ...]:
        words, self.left = card_words(" ".join(self.left)), []
        if len(words) > MAX_FACES:
            raise BadInput(f"give at most {MAX_FACES} cards here")
        return tuple(map(Face.parse, words))


def whole_number(word: str, what: str, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10 and 1 <= int(word) <= most):
        raise BadInput(f"{quoted(word)} is not {what}: give a number from 1" + f" to {most}" * (most < 100))
    return int(word)


def plain_text(text: str, longest: int) -> str:
    if len(text) > longest or not text.isprintable():
        raise BadInput(f"{quoted(text)} must be plain text of at most {longest} characters")
    return text


def card_words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()
