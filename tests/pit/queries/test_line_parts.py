import pytest

from assistant.pit.queries.line_parts import parts_of
from assistant.pit.queries.steps import steps_of
from assistant.web.catalogs import messages
from tests.game.test_notation import LINES
from tests.pit.playing import WIN, alerts, get, journalled, rounds, tiles
from tests.waiting import eventually


def spelt(parts):
    return " ".join(f"{part['kind']}={part['value']}" for part in parts)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("stake 3/2 12.5", "verb=stake place=3/2 amount=12.50"),
        ("side 3 21+3 5", "verb=side place=3 wager=21+3 amount=5.00"),
        ("??@D", "card=?? destination=D"),
        ("7C?7S?", "card=7C text=/ card=7S"),
        ("burn ?? ??", "verb=burn card=?? card=??"),
        ("did stand 3.2 before 7", "verb=did verb=stand place=3.2 verb=before card_number=7"),
        (
            "answer 4 insert after 2 QH@1",
            "verb=answer verb=insert verb=after card_number=2 card=QH destination=1",
        ),
        ("mispaid 4 2 on main/2 due -25 paid 25 recovered struck", "debtor=2 mispaid=entered_struck"),
        ("owed 4 2 written-off", "debtor=2 debt_end=written-off"),
        ("dealer AS because bet 3", "verb=dealer text=AS because bet 3"),
        ("void 4 because KH because 5", "verb=void reason=KH because 5"),
        (
            "amend 4 holds 3 8S 3C 9C+ | 8H ... and D none because seen",
            "verb=amend holder=3 card=8S card=3C card=9C mark=doubled mark=next_hand card=8H mark=in_turn"
            " text=· holder=D mark=no_cards reason=seen",
        ),
        ("seen clear 3", "verb=seen verb=clear place=3"),
        ("answer 4 stacks 3 1 given -2 swept", "verb=stacks place=3 stacks=taken 2 stacks=swept"),
        ("stacks final", "verb=stacks stacks=final"),
        ("checked D 3", "verb=checked place=D place=3"),
        ("sweep unseen", "verb=sweep verb=unseen"),
        ("juggle 3 AS", "text=juggle 3 AS"),
    ],
)
def test_a_line_comes_apart_by_what_it_means(line, parts):
    assert spelt(parts_of(line)) == parts


def test_every_verb_has_its_words():
    lines = [
        *LINES.replace("\n", "|").split("|"),
        "pair 3 8H",
        "withdraw 4",
        "unclear stood 4",
        "approve",
        "fault",
    ]
    verbs = {part["value"] for line in lines for part in parts_of(line) if part["kind"] == "verb"}
    assert len(verbs) > 50
    assert [verb for verb in verbs if f"verb.{verb}" not in messages("pit", "en")] == []


def test_a_line_that_cannot_be_read_is_still_a_step(serve):
    served = serve()
    served.send(*WIN)
    record = [entry for entry in journalled(served.table) if entry.round == 1]
    stand = next(entry for entry in record if entry.text.startswith("stand"))
    record[record.index(stand)] = stand._replace(text="juggle 1")
    lines = [step.line for step in steps_of(1, record)]
    assert lines[-3:] == ["juggle 1", "8C", "settled"]


def test_an_alert_has_the_parts_of_its_line_on_the_floor_and_on_the_rounds_page(serve):
    served = serve()
    served.send("bet 1 10", "TS 9H 7D", "split 1")
    assert [alert.kind for alert in alerts(served)] == ["illegal_action"]
    (shown,) = get(served, f"/api/pit/rounds/{rounds(served)[0].id}").json()["alerts"]
    assert spelt(shown["parts"]) == "verb=split place=1"
    eventually(lambda: [alert["parts"] for alert in tiles(served)["1"]["alerts"]] == [shown["parts"]])
