"""A mispay and a ruling on one box, from the pit's form to the table's slip and the closing sheet."""

import re

from playwright.sync_api import expect

from tests.pit.playing import delivered, post, rounds
from tests.web.pit.test_logbook import assert_fits, choose, tap
from tests.web.rulings.supervisor import InThePit

LOST = "bet 1 25", "TS 9D 7S"


def write_off_25_paid(page):
    tap(page, "Incident")
    form = page.locator("dialog[open]")
    choose(form, "Paid it")
    form.get_by_label("Amount paid").fill("25")
    choose(form, "Written off")
    tap(form, "Record")


def open_round(served, page):
    page.goto(f"{served.url}/pit/rounds/{rounds(served)[0].id}")


def open_sheet(served, page):
    delivered(served)
    assert served.house.pit.catch_up(60)
    page.goto(f"{served.url}/pit/reports/closing?table=1")
    return page.locator("main")


def test_a_ruling_that_makes_a_mispay_right_leaves_nothing_owed_or_written_off(serve, phone):
    served = serve()
    served.send("bank open 1000", "dealer Anna", *LOST, "dealer Bruno", "stand", "TC")
    served.send("bank close 975", "bank drop 0")
    open_round(served, phone)
    write_off_25_paid(phone)
    expect(phone.locator("#incidents")).to_contain_text("settled by Bruno")
    expect(open_sheet(served, phone)).to_contain_text("Mispays written off: −€50.00")

    open_round(served, phone)
    supervisor = InThePit(phone, served)
    supervisor.rule_again()
    supervisor.touch("Box 1 > 7 of spades", "10")
    expect(supervisor.effect).to_contain_text("Nothing is owed on box 1")
    supervisor.send()
    expect(phone.locator("#owed")).to_contain_text("Nothing is owed on box 1")
    expect(phone.locator("#owed")).not_to_contain_text("?")
    assert_fits(phone)
    expect(open_sheet(served, phone)).not_to_contain_text("Mispays written off")
    expect(phone.locator(".incidents")).to_contain_text("€0.00 stays written off on this box, not −€50.00")
    expect(phone.locator(".rulings")).to_contain_text("Cards’ result changed by −€50.00")
    phone.goto(f"{served.url}/table/1")
    expect(phone.locator(".slip")).to_contain_text(["Settled"])


def test_a_mispay_after_a_payment_is_asked_about_at_the_table_and_in_the_pit(serve, page):
    served = serve()
    served.send("bank open 1000", *LOST, "stand", "TC", "amend 1 fix 3 TH because seen", "owed 1 1 paid")
    served.send("incident 1 mispay 1 due -25 paid 25 written-off", "bank close 925", "bank drop 0")
    page.goto(f"{served.url}/table/1")
    expect(page.locator(".slip.ruled.doubtful")).to_be_visible()
    expect(page.locator(".note.owing")).to_contain_text("may or may not include the balance")
    sheet = open_sheet(served, page)
    expect(sheet).to_contain_text("What moved on box 1 in round 1 is not certain")

    open_round(served, page)
    tap(page.locator("#owed"), "In fact the box is €75 up")
    expect(page.locator("#owed")).not_to_contain_text("In fact the box is €75 up")
    expect(page.locator("#owed")).to_contain_text("Box 1 owes the house: €50")
    expect(open_sheet(served, page)).to_contain_text("or paid for another shift: −€50.00")
    expect(sheet).not_to_contain_text("not certain")


def test_the_sheet_gives_a_repayment_after_closing_and_what_is_left_unexplained(serve, page):
    served = serve()
    served.send("bank open 1000", *LOST, "stand", "TC", "bank close 1032", "bank drop 0")
    served.send("incident 1 mispay 1 due -25 paid -30 repaid")
    sheet = open_sheet(served, page)
    expect(sheet).to_contain_text("Mispays put right outside their shift: +€5.00")
    expect(sheet).to_contain_text("Not explained: +€2.00")


def test_the_slip_of_an_old_round_keeps_its_question_mark(serve, page):
    served = serve()
    served.send("bet 1 50", "bet 2 100", "TS TH 7D 6S 9D 9H", "stand", "KH", *[*LOST, "stand", "TC"] * 3)
    served.send("amend 1 fix 6 4H because seen")
    page.goto(f"{served.url}/table/1")
    expect(page.locator(".slip.ruled .action")).to_contain_text("?")


def test_a_box_that_did_not_play_was_due_nothing_and_is_marked(serve, page):
    served = serve()
    served.send(*LOST, "stand", "TC")
    rounds(served)
    what = {"kind": "mispay", "box": 4, "due": -1000, "paid": 1000, "end": "written-off"}
    refused = post(served, "/api/pit/incidents", id="a", table="1", round=1, what=what)
    assert refused.json()["cause"] == "box_sat_out"
    assert post(served, "/api/pit/incidents", id="a", table="1", round=1, what=what | {"due": 0}).is_success
    expect(open_sheet(served, page).locator(".incidents li")).to_contain_text(["did not play in this round"])
    page.goto(f"{served.url}/pit/log")
    expect(page.locator("main")).to_contain_text("did not play in this round")


def test_a_correction_after_a_mispay_is_not_called_a_ruling(serve, page):
    served = serve()
    served.send(*LOST, "stand", "TC", "incident 1 mispay 1 due -25 paid 0 written-off", "fix 3 TH")
    rounds(served)
    for path, words in ("/table/1", "Round 1. "), ("/pit", "Balance after a correction or mispay"):
        page.goto(served.url + path)
        expect(page.locator("body")).to_contain_text(words, use_inner_text=True)
        assert not re.search("Ruling on|by a ruling", page.inner_text("body"))
