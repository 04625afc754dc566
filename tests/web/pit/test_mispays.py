"""A mispay and a ruling on one box, from the pit's form to the table's slip and the closing sheet."""

from playwright.sync_api import expect

from tests.pit.playing import delivered, rounds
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
    expect(sheet).to_contain_text("What moved on a box is not certain")

    open_round(served, page)
    tap(page.locator("#owed"), "In fact the box is €75 up")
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
