"""The drills, as a trainee meets them."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from assistant.config import Config, TableConfig
from assistant.game.sidebets import PAYTABLES
from assistant.table.practice.drills import DRILLS
from assistant.web.catalogs import messages
from tests import loopback
from tests.table.practice.trainee import right_answer, value
from tests.web.staff import Staffed

API = "/api/tables/1/practice"
REPEAT_MS = 250  # The same key sooner than this is taken for a bounce.


class Trainee:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.faults = []
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))

    @property
    def shown(self):
        expect(self.page).to_have_url(re.compile("#"))
        return loopback.get(f"{self.url}{API}/{self.page.url.partition('#')[2]}").json()

    def tap(self, id):
        self.page.locator(f'[data-id="{id}"]').tap()

    def await_question(self, number):
        expect(self.page.locator("body")).to_have_attribute("data-question", str(number))

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(f"Numpad{key}", delay=70)

    def key_answer(self, shown):
        action, amount = right_answer(shown)
        figure = str(amount) if shown["subject"][0] == "total" else f"{amount / 100:g}"
        if action in ("say", "pay"):
            self.key(*("Decimal" if sign == "." else sign for sign in figure), "Enter")
        else:
            self.page.wait_for_timeout(REPEAT_MS)
            self.key("Divide" if action == "take" else "Multiply")
        self.await_question(shown["number"] + 1)


def test_a_trainee_keys_whole_rounds_and_is_scored(serve, page):
    trainee = Trainee(page, serve(practice=True).url)
    page.goto(f"{trainee.url}/table/1")
    expect(page.locator(".practice-mark")).to_have_text("Practice")
    expect(page).to_have_title(re.compile("^PRACTICE"))
    page.get_by_role("link", name="Drills").tap()
    expect(page.locator('[data-id="side-bets"]')).to_be_disabled()
    trainee.key(1)
    first = trainee.shown
    trainee.key(9, 9, "Enter")
    expect(page.locator(".right-answer")).to_have_text(str(right_answer(first)[1]))
    page.reload()
    expect(page.locator(".mistake")).to_contain_text("Your answer: 99")
    trainee.key("Enter")
    trainee.await_question(2)
    while (shown := trainee.shown)["subject"]:
        trainee.key_answer(shown)
    asked = shown["number"] - 1
    expect(page.locator(".figure").first).to_contain_text(
        f"{100 * (asked - 1) // asked}%{asked - 1} of {asked}"
    )
    expect(page.locator(".mistake")).to_have_count(1)
    trainee.tap("leave")
    expect(page.locator("tbody tr")).to_have_text([re.compile(r"Whole rounds\d+%\d+\.\d s")])
    assert trainee.faults == []

    page.goto(f"{trainee.url}/table/1/practice?lang=it#forgotten")
    expect(page.locator("#toasts")).to_have_text("Quell’esercizio non c’è più. Iniziane un altro.")
    expect(page.get_by_role("button", name="Mani intere")).to_be_enabled()


def test_on_a_phone_in_french_a_wrong_payout_is_worked_out_and_the_next_is_paid_in_chips(
    serve, page, tmp_path
):
    (tmp_path / "one-stake.toml").write_text('min_bet = "12.50"\nmax_bet = "12.50"')
    trainee = Trainee(page, serve(practice=True, language="fr", rules=str(tmp_path / "one-stake.toml")).url)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{trainee.url}/table/1/practice")
    page.get_by_role("button", name="Blackjack 3:2").tap()

    def reach_a_winner():
        while right_answer(shown := trainee.shown)[0] == "push":
            trainee.key_answer(shown)
        return shown

    number = reach_a_winner()["number"]
    for part in page.locator(".card, .chip, .pad .button, .practice-mark").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    trainee.tap("take")
    expect(page.locator(".right-answer")).to_have_text("Payer 18,50 €")
    working = ["Blackjack", "12,50 € × 3 ÷ 2 = 18,75 €", "Arrondi au jeton inférieur : 18,50 €"]
    expect(page.locator(".working li")).to_have_text(working)
    expect(page.locator(".mistake .chip-stack")).to_have_text(["10", "5", "2", "1", "0,5"])
    page.wait_for_timeout(2 * REPEAT_MS)
    trainee.tap("next")
    trainee.await_question(number + 1)
    reach_a_winner()
    for chip in (1000, 500, 200, 100, 50):
        trainee.tap(chip)
    trainee.tap("pay")
    expect(page.locator(".praise")).to_have_text("Juste : Payer 18,50 €")
    assert trainee.faults == []


def test_a_real_table_has_no_mark_and_no_drills(serve):
    url = serve().url
    assert "practice-mark" not in loopback.get(f"{url}/table/1").text
    assert loopback.get(f"{url}/table/1/practice").status_code == 404
    assert loopback.post(url + API, json={"drill": "totals"}).status_code == 404


@pytest.fixture
def school(serve, tmp_path):
    with ExitStack() as resources:
        yield Staffed(serve(Config(data=tmp_path / "data", tables=[TableConfig(practice=True)])), resources)


def test_a_run_and_its_score_are_the_trainees_own_and_follow_the_tables_limits(school):
    school.served.send("limits 100 200")
    ana, screen, zoe = school.signed_in("Ana", "1"), school.screen("1"), school.signed_in("Zoé")
    shown = ana.post(API, json={"drill": "blackjack"}).json()
    run = f"{API}/{shown['id']}"
    assert screen.get(run).status_code == 404
    assert ana.post(f"{run}/answer", json={"number": 1, "action": "pay", "amount": -5}).status_code == 422
    while shown["subject"]:
        assert 10000 <= value(shown["felt"]["boxes"][0]["wagers"][0]["stacks"][0]) <= 20000
        action, amount = right_answer(shown)
        reply = {"number": shown["number"], "action": action, "amount": amount}
        shown = ana.post(f"{run}/answer", json=reply).json()
    scores = [client.get(API).json()["scores"] for client in (ana, zoe, screen)]
    assert [[(each["trainee"], each["right"]) for each in seen] for seen in scores] == [[("Ana", 15)]] * 2 + [
        []
    ]


def test_every_drill_and_every_prize_has_its_words():
    prizes = [prize for bet, paytable in PAYTABLES.items() if bet != "hyper" for prize in paytable]
    wanted = {*(f"prize.{prize}" for prize in prizes), *(f"drill.{drill}.name" for drill in DRILLS)}
    assert wanted - messages("table practice", "it").keys() == set()
