"""Reads a line of the table log."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from assistant.errors import BadInput, Refused, did_you_mean, quoted
from assistant.game import inputs as i
from assistant.game.faces import UNREAD, Face, Place
from assistant.game.kinds import (
    CheckAction,
    DebtEnd,
    DecisionKind,
    RemovalKind,
    RulingKind,
    StakeVerb,
    TableMode,
    UnclearKind,
)
from assistant.game.mispay_notation import MISPAY_USAGE, mispay_terms
from assistant.game.money import money
from assistant.game.rules import Rules
from assistant.game.sidebets import LIMITED_BETS, SIDE_BETS
from assistant.game.statement_notation import USAGE, read_statement
from assistant.game.words import MAX_LINE, Words, card_words, plain_text, whole_number, without_comment

FORMAT = 2  # Of the journal's entries. It rises when a line comes to mean something else.
STATES: tuple[TableMode, ...] = get_args(TableMode)
QUESTIONS = (
    "doubled", "stood", "split", "surrendered", "who_insured", "new_round", "first_card", "new_shoe",
    "spare_card",
    "cards_missing", "card_left", "differs", "moved", "read_twice",
    "other_hands", "refused_key", "lapsed_key", "paused_cards", "not_seen", "missed_peek", "out_of_order",
)  # fmt: skip

_AMENDMENTS = (
    i.SetFace, i.SetPlace, i.Insertion, i.Removal, i.LateInput, i.Retraction, i.Stake, i.Clear, i.Confirm,
    i.Decline, i.Decision, i.Draw, i.Turn, i.Holds, i.Pair, i.Dismissal,
)  # fmt: skip
_ANSWERS = (
    i.Holds,
    i.Pair,
    i.Dismissal,
    i.SetFace,
    i.Insertion,
    i.Removal,
    i.LateInput,
    i.Stacks,
    i.StacksFinal,
)
_SEEN: tuple[DecisionKind, ...] = ("split", "double")
_RULING = re.compile(r"(.*?) because (.+)", re.IGNORECASE)
_GUESSES = re.compile(r"([^?]+)\?(?:([^?]+)\?)?")


def parse(line: str, rules: Rules | None = None) -> list[i.Input]:
    """The inputs on a line. Given the rules, it also refuses a stake that their chips cannot make."""
    inputs = _remembered(line) if len(line) < 24 else _parse_line(line)
    if rules is not None and inputs:
        _check_chips(inputs[0], rules)
    return list(inputs)


def _parse_line(line: str) -> tuple[i.Input, ...]:
    return _parse(without_comment(line))


_remembered = lru_cache(maxsize=4096)(_parse_line)  # A night is the same few hundred lines over and over.

_WAGERS = (i.Bet, i.Stake, i.Behind, i.Side)


def _check_chips(input: i.Input | None, rules: Rules) -> None:
    if isinstance(input, _WAGERS):
        if input.amount and input.amount % rules.smallest_chip:
            chip = money(rules.smallest_chip)
            message = f"{money(input.amount)} is not a multiple of the smallest chip, {chip}"
            raise Refused(message, "not_in_chips")
    elif isinstance(input, i.LateInput | i.Answer):
        _check_chips(input.input, rules)


def _parse(text: str) -> tuple[i.Input, ...]:
    if not text:
        return ()
    first, *rest = text.split()
    command = first.lower()
    if command == "rules":
        return (_rules_change(text[len(first) :]),)
    if command not in _COMMANDS:
        return _cards(text)
    usage, read = _COMMANDS[command]
    words = Words(rest, f"{command} {usage}".strip())
    input = read(words)
    words.end()
    return (input,)


def _cards(text: str) -> tuple[i.Input, ...]:
    words = card_words(text) or [text]
    try:
        return tuple(map(_draw, words))
    except BadInput:
        if len(words[0]) > 2 and words[0].isalpha() and words[0].lower() != "down":
            hint = did_you_mean(words[0], [*_COMMANDS, "rules"])
            raise BadInput(f"{quoted(words[0])} is neither a command nor a card{hint}") from None
        raise


def _draw(word: str) -> i.Draw:
    name, at, where = word.partition("@")
    place, sideways = _place(where) if at else (None, False)
    if guesses := _GUESSES.fullmatch(name):
        return i.Draw(UNREAD, place, sideways).doubted(*map(Face.parse, filter(None, guesses.groups())))
    return i.Draw(Face.parse(name), place, sideways)


def _place(word: str) -> tuple[Place, bool]:
    return Place.parse(word.removesuffix("+")), word.endswith("+")


def _rules_change(text: str) -> i.RulesChange:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise BadInput('write the rules as one JSON object, such as `rules {"extends": "italian"}`')
    return i.RulesChange(Rules.from_dict(data))


def _burn(words: Words) -> i.Input:
    if words.skip("next"):
        return i.BurnDue()
    if words.skip("none"):
        return i.NO_BURN
    faces = words.faces()
    if not faces:
        raise BadInput(f"something is missing: write `{words.usage}`")
    return i.Burn(faces)


def _insertion(words: Words) -> i.Insertion:
    after = words.skip("after")
    return i.Insertion(words.number(), _draw(words.word()), after)


def _late_input(words: Words) -> i.LateInput:
    decisions: dict[str, DecisionKind] = {kind: kind for kind in get_args(DecisionKind)}
    word = words.one_of((*decisions, "insure", "even", "play", "bet", "behind", "side", "shuffle"))
    if (kind := decisions.get(word)) is None:
        return i.LateInput(_COMMANDS[word][1](words))
    return i.LateInput(i.Decision(kind, words.hand()), words.number() if words.skip("before") else None)


def _seen(words: Words) -> i.Input:
    if words.skip("holds"):
        return replace(_holds(words), by_reader=True)
    if words.skip("clear"):
        return i.Clear(words.box(), by_reader=True)
    return i.Decision(words.one_of(_SEEN), words.hand(), seen=True)


def _holds(words: Words) -> i.Holds:
    return read_statement(words.text(MAX_LINE))


def _checked(words: Words) -> i.Checked:
    return i.Checked(tuple(Place.parse(word).box for word in words.text(100).split()))


def _stacks(words: Words) -> i.Input:
    if words.skip("final"):
        return i.StacksFinal()
    box, staked = words.box(), words.count()
    added = words.count() if words.skip("added") else 0
    given = words.word() if words.skip("given") else None
    size = whole_number(given.removeprefix("-"), "a count", 999_999_999) if given else 0
    marks = {mark: words.skip(mark) for mark in i.STACK_MARKS}
    return i.Stacks(box, staked, added, -size if given and given[0] == "-" else size, **marks)


def _answer(words: Words) -> i.Answer:
    number, inputs = words.number("a round's number"), _parse(words.text(MAX_LINE))
    match inputs:
        case (answer,) if isinstance(answer, _ANSWERS) or answer == i.LAGGED:
            return i.Answer(number, answer)
        case (i.Stake(verb="amount") as amount,):
            return i.Answer(number, amount)
    raise BadInput("an answer is one correction, an `amount`, `lagged`, or an `ok` line")


def _any_bet(words: Words, bets: tuple[str, ...]) -> str | None:
    """The side bet that may be named before an amount."""
    names_a_bet = len(words.left) > 1 and not re.fullmatch(r"[\d.,€$£]+", words.left[0])
    return words.one_of(bets) if names_a_bet else None


def _stake(verb: StakeVerb, words: Words) -> i.Stake:
    box, bettor = words.who()
    bet = _any_bet(words, SIDE_BETS)
    if bet and bettor > 1:
        raise BadInput("a side bet is the holder's: give the box alone")
    is_gone = verb == "pulled" or (verb == "sensed" and words.skip("none"))
    return i.Stake(box, bettor, 0 if is_gone else words.amount(), bet, verb)


def _limits(words: Words) -> i.Limits:
    bet, least, most = _any_bet(words, LIMITED_BETS), words.amount(), words.amount()
    if least > most:
        raise BadInput("the minimum is over the maximum")
    return i.Limits(least, most, bet)


def _check(words: Words) -> i.Check:
    action: CheckAction = words.one_of(get_args(CheckAction))
    if action in ("next", "again", "dismiss"):
        return i.Check(action)
    face = words.face()
    if not face.whole:
        raise BadInput("a deck check needs the card's rank and suit")
    return i.Check(action, face)


def _ruling(kind: RulingKind, words: Words) -> i.Ruling:
    match = _RULING.fullmatch(" ".join(words.left))
    if not match:
        raise Refused(f"a ruling needs a reason: write `{words.usage}`", "needs_reason")
    words.left, reason = match[1].split(), plain_text(match[2], 500)
    number = words.number("a round's number")
    if kind == "complete":
        return i.Ruling(kind, number, reason, faces=words.faces())
    if kind == "allow":
        return i.Ruling(kind, number, reason, alert=words.number("an alert's number"))
    if kind == "amend":
        inputs = _parse(words.text(MAX_LINE))
        if len(inputs) != 1 or not isinstance(inputs[0], _AMENDMENTS):
            raise BadInput("an amendment is one correction, stake, card or decision, such as `holds 2 TS 6H`")
        return i.Ruling(kind, number, reason, amendment=inputs[0])
    return i.Ruling(kind, number, reason)


_Command = tuple[str, Callable[[Words], i.Input]]


def _alone(input: i.Input) -> _Command:
    return "", lambda _: input


def _decision(kind: DecisionKind) -> _Command:
    return "[BOX]", lambda w: i.Decision(kind, w.hand() if w.left else None)


def _removal(kind: RemovalKind) -> _Command:
    return "NUMBER", lambda w: i.Removal(kind, w.number())


_WORDS_ALONE = (
    i.ABANDON, i.CUT, i.EMPTY, i.GAP, i.PEEK, i.RECLAIM, i.WATCHED, i.PARTIAL, i.UNDO,
    i.Shuffle(), i.Repeat(),
    i.APPROVE, i.FAULT, i.KEPT, i.RESCAN, i.LAGGED, i.Repeat(reclaim=True),
)  # fmt: skip
_COMMANDS: dict[str, _Command] = {
    **{str(input): _alone(input) for input in _WORDS_ALONE},
    **{kind: _decision(kind) for kind in i.DECISIONS},
    **{kind: _removal(kind) for kind in get_args(RemovalKind)},
    "bet": ("BOX AMOUNT", lambda w: i.Bet(w.box(), w.amount())),
    "play": ("BOX", lambda w: i.Bet(w.box(), None)),
    "stake": ("BOX [BET] AMOUNT", lambda w: _stake("stake", w)),
    "amount": ("BOX [BET] AMOUNT", lambda w: _stake("amount", w)),
    "sensed": ("BOX [BET] AMOUNT|none", lambda w: _stake("sensed", w)),
    "pulled": ("BOX [BET]", lambda w: _stake("pulled", w)),
    "carry": ("[next]", lambda w: i.Repeat(reclaim=w.skip("next"), amounts=False)),
    "behind": ("BOX AMOUNT", lambda w: i.Behind(w.box(), w.amount())),
    "side": ("BOX BET AMOUNT", lambda w: i.Side(w.box(), w.one_of(SIDE_BETS), w.amount())),
    "confirm": ("[BOX]", lambda w: i.Confirm(w.box() if w.left else None)),
    "clear": (
        "BOX [WAGER]",
        lambda w: i.Clear(*w.who(), w.one_of(("insurance", *SIDE_BETS)) if w.left else None),
    ),
    "insure": ("BOX", lambda w: i.Insurance(*w.who())),
    "even": ("BOX", lambda w: i.Insurance(*w.who(), even_money=True)),
    "decline": ("BOX/BETTOR", lambda w: i.Decline(*w.who())),
    "seen": ("split|double|clear BOX", _seen),
    "holds": (USAGE, _holds),
    "pair": ("BOX CARD", lambda w: i.Pair(w.box(), w.face())),
    "sweep": ("[unseen]", lambda w: i.SWEEP_UNSEEN if w.skip("unseen") else i.SWEEP),
    "checked": ("BOX...", _checked),
    "stacks": ("BOX COUNT [added COUNT] [given COUNT] [changed] [unsure] [swept]", _stacks),
    "unclear": ("WHAT NUMBER", lambda w: i.Unclear(w.one_of(get_args(UnclearKind)), w.number())),
    "answer": ("ROUND LINE", _answer),
    "story": ("POSITION KEYS [late]", lambda w: i.Story(w.count(), w.count(), w.skip("late"))),
    "format": (
        "VERSION",
        lambda w: i.Format(whole_number(w.word(), "a format that this release reads", FORMAT)),
    ),
    "owed": (
        "ROUND BOX paid|collected|written-off",
        lambda w: i.DebtClosed(w.number("a round's number"), w.box(), w.one_of(get_args(DebtEnd))),
    ),
    "moved": ("ROUND BOX GAIN", lambda w: i.ChipsMoved(w.number("a round's number"), w.box(), w.gain())),
    "mispaid": (
        f"ROUND {MISPAY_USAGE} [struck]",
        lambda w: i.Mispaid(w.number("a round's number"), *mispay_terms(w), w.skip("struck")),
    ),
    "turn": ("[CARD]", lambda w: i.Turn(w.face() if w.left else UNREAD)),
    "burn": ("CARD...", _burn),
    "fix": ("NUMBER CARD", lambda w: i.SetFace(w.number(), w.face())),
    "name": ("NUMBER CARD", lambda w: i.SetFace(w.number(), w.face(), by_reader=True)),
    "move": ("NUMBER PLACE", lambda w: i.SetPlace(w.number(), *_place(w.word()))),
    "place": ("NUMBER PLACE", lambda w: i.SetPlace(w.number(), *_place(w.word()), by_reader=True)),
    "disagree": ("NUMBER CARD CARD", lambda w: i.Disagreement(w.number(), (_known(w), _known(w)))),
    "insert": ("[after] NUMBER CARD", _insertion),
    "did": ("DECISION BOX [before NUMBER]", _late_input),
    "repeated": ("NUMBER", lambda w: i.DuplicateTag(w.number())),
    "retract": ("BOX", lambda w: i.Retraction(w.hand())),
    "ok": ("QUESTION [NUMBER]", lambda w: i.Dismissal(w.one_of(QUESTIONS), w.number() if w.left else None)),
    "table": ("STATE", lambda w: i.StateChange(w.one_of(STATES))),
    "dealer": ("NAME", lambda w: i.DealerChange(w.text(100))),
    "last": ("[off]", lambda w: i.LAST_OFF if w.skip("off") else i.LAST),
    "limits": ("[BET] MINIMUM MAXIMUM", _limits),
    "round": ("NUMBER", lambda w: i.Numbering(w.number("a round's number"))),
    "refused": ("LINE", lambda w: i.RefusedLine(w.text(MAX_LINE))),
    "check": ("ACTION [CARD]", _check),
    "void": ("ROUND because REASON", lambda w: _ruling("void", w)),
    "complete": ("ROUND [CARD...] because REASON", lambda w: _ruling("complete", w)),
    "allow": ("ROUND ALERT because REASON", lambda w: _ruling("allow", w)),
    "amend": ("ROUND LINE because REASON", lambda w: _ruling("amend", w)),
}


def _known(words: Words) -> Face:
    face = words.face()
    if not face.value:
        raise BadInput("readers can disagree only about cards that both have read")
    return face
