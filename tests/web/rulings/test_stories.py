"""What a supervisor meets around a ruling: the preview, short hands, balances and lost answers."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.rulings.test_choices import LOST, NEXT, ONE_BUST, ONE_BUST_IN_PLAY, owed, owes
from tests.web.table.display.croupier import Croupier

in_the_pit = pytest.mark.parametrize("supervisor", ["pit"], indirect=True)
at_the_table = pytest.mark.parametrize("supervisor", ["table"], indirect=True)


def test_i_did_not_bust_leaves_the_next_box_its_card_and_its_win(supervisor):
    supervisor.deal(ONE_BUST + NEXT + "; bet 7 5; 3S")
    supervisor.open()
    supervisor.touch("Box 1 > 9 of hearts", "It was really > 4")
    expect(supervisor.effect).to_have_text(
        "Difference: Box 1: +€100" + owed(1, 100) + "Wins €50; counted as €50 down so far"
    )
    expect(supervisor.dialog.locator(".ruling-total")).to_have_text(["18Wins", "19Wins", "17"])
    supervisor.record()
    expect(supervisor.debts).to_have_text([owed(1, 100)])
    assert supervisor.house_result() == -70


def test_a_missed_hit_is_added_and_the_dealer_keeps_the_same_cards(supervisor):
    # 16, 18 and 17 lost to 19. Box 1 had drawn a 9 that nobody read, so it lost all the same.
    supervisor.deal("bet 1 10; bet 2 20; bet 3 30; TS TD TH 9D 6S 8C 7H; stand; stand; stand; KS")
    supervisor.open()
    supervisor.touch("Box 1 > hand 1", "Box 1: add a card > 9")
    expect(supervisor.effect).to_have_text("No amount changes.")
    expect(supervisor.dialog.locator(".ruling-total")).to_have_text(["25Bust", "18Loses", "17Loses", "19"])
    supervisor.record()
    assert supervisor.house_result() == 60


def test_a_dealer_left_short_is_given_further_cards_in_the_same_step(supervisor):
    supervisor.deal("bet 1 50; JS 6D 4H; 9H" + NEXT)
    supervisor.open()
    supervisor.touch("Box 1 > 9 of hearts", "It was really > 4")
    for value in "5", "6":
        expect(supervisor.effect).to_have_text(
            re.compile("^Dealer needs another card. Nothing is paid[^€]*$")
        )
        supervisor.touch(f"Dealer: add a card > {value}")
    supervisor.record()
    expect(supervisor.debts).to_have_text([owed(1, 100)])
    assert len(supervisor.rulings()) == 1
    assert supervisor.served.table.view["round"] == supervisor.round + 1
    assert supervisor.house_result() == -50


def test_a_ruling_that_changes_nothing_or_does_not_fit_cannot_be_confirmed(supervisor):
    supervisor.deal(LOST)
    supervisor.open()
    expect(supervisor.confirm).to_be_disabled()
    supervisor.touch(
        "Box 1 > hand 1", "Doubled", "Start again", "Box 1 > hand 1", "Surrendered", "Surrendered"
    )
    expect(supervisor.effect).to_contain_text("This would change nothing")
    expect(supervisor.confirm).to_be_disabled()
    supervisor.touch("Start again", "Box 1 > hand 1", "Stakes and bets", "Stake")
    supervisor.key_amount("10")
    expect(supervisor.effect).to_contain_text("This would change nothing")
    expect(supervisor.confirm).to_be_disabled()


@in_the_pit
def test_a_stake_that_no_chips_make_does_not_fit(supervisor):
    supervisor.deal(LOST)
    supervisor.open()
    supervisor.touch("Box 1 > hand 1", "Stakes and bets", "Stake")
    supervisor.key_amount("10,07")
    expect(supervisor.effect).to_contain_text("This does not fit")
    expect(supervisor.confirm).to_be_disabled()


def test_a_void_in_mid_round_says_that_a_bust_stake_is_owed_back(supervisor):
    supervisor.deal(ONE_BUST_IN_PLAY)
    supervisor.open()
    supervisor.touch("Void")
    expect(supervisor.effect).to_contain_text("A bust stake that was already taken is owed back")


def test_a_doubt_is_answered(supervisor):
    supervisor.deal("bet 1 10; TS 9H; gap; 7D; stand; KC" + NEXT)
    supervisor.open()
    supervisor.touch("No")
    supervisor.record()
    assert supervisor.rulings() == [f"amend {supervisor.round} ok cards_missing because Seen on CCTV"]
    supervisor.rule_again()
    expect(supervisor.dialog).not_to_contain_text("missing")


def test_another_story_is_picked_from_its_picture(supervisor):
    # The 2 was read during a pause. Played, it makes box 1's 17 a 19, which ties with the dealer.
    supervisor.deal("bet 1 10; TS 9H 7D; table paused; 2C; table open; stand; KC" + NEXT)
    supervisor.open()
    expect(supervisor.dialog.get_by_role("button", name="The cards lay as shown")).to_be_visible()
    supervisor.tap(supervisor.dialog.locator("[data-code=story]"))
    supervisor.record()
    supervisor.mark(
        1, "In fact the box is €10 down"
    )  # It was in doubt, so it counts as held back until then.
    expect(supervisor.debts).to_have_text([owed(1, 10)])
    assert supervisor.house_result() == 0


def test_a_question_about_an_unread_card_is_answered_with_a_value(supervisor):
    supervisor.deal("bet 1 10; TS 9H ?; stand; KC" + NEXT)
    supervisor.open()
    supervisor.touch("Name the card", "A")
    supervisor.record()
    expect(supervisor.debts).to_have_text([owed(1, 15)])


@in_the_pit
def test_an_action_is_let_stand_from_its_alert(supervisor):
    supervisor.deal("bet 1 10; TS 7D 2H; double 1; 8C; stand; KS" + NEXT)
    supervisor.open()
    supervisor.leave_the_picture()
    supervisor.page.get_by_role("button", name="Let it stand").tap()
    expect(supervisor.effect).to_contain_text(owed(1, 10))
    supervisor.record()
    assert supervisor.house_result() == -20


@at_the_table
def test_a_ruling_is_made_by_keypad(supervisor):
    supervisor.deal(LOST)
    supervisor.open()
    croupier = Croupier(supervisor.page, supervisor.served.url, supervisor.served.table)
    croupier.press("1 4")
    expect(supervisor.effect).to_contain_text(owed(1, 20))
    croupier.press("Enter 5 Enter")
    expect(supervisor.debts).to_have_text([owed(1, 20)])


def test_several_rulings_leave_one_amount_a_box_which_is_then_closed(supervisor):
    supervisor.deal(ONE_BUST + NEXT)
    supervisor.happens(f"amend {supervisor.round} holds 1 JS 4H 4S because a four")
    supervisor.open()
    supervisor.touch("Void")
    expect(supervisor.effect).to_contain_text("Box 1: -€50 · Box 2: -€20")
    supervisor.record()
    expect(supervisor.debts).to_have_text([owed(1, 50), owes(2, 20)])
    supervisor.mark(1, "Paid")
    supervisor.mark(2, "Collected")
    expect(supervisor.debts).to_have_count(0)
    assert supervisor.rulings()[2:] == [f"owed {supervisor.round} {end}" for end in ("1 paid", "2 collected")]


def test_after_a_withdrawn_result_the_supervisor_says_what_had_moved(supervisor):
    supervisor.deal("bet 1 10; TS 7D 9H; stand; TD; abandon")  # It was shown to win 10.
    supervisor.happens(f"amend {supervisor.round} holds 1 TS 6H because a six")
    supervisor.open()
    supervisor.leave_the_picture()
    expect(supervisor.debts).to_have_text([owes(1, 20) + " ?"])
    expect(supervisor.page.locator(".ruling-debt")).to_contain_text(f"If the box is level · {owes(1, 10)}")
    supervisor.mark(1, "In fact the box is level")
    expect(supervisor.debts).to_have_text([owes(1, 10)])
    supervisor.mark(1, "In fact the box is €10 up")
    expect(supervisor.debts).to_have_text([owes(1, 20)])
    assert supervisor.rulings()[1:] == [f"moved {supervisor.round} 1 {amount}" for amount in (0, 10)]


@at_the_table
def test_a_balance_that_changes_while_it_is_being_confirmed_is_not_closed(supervisor):
    supervisor.deal("bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; 3C")
    supervisor.happens(f"amend {supervisor.round} holds 1 JS 4H 4S because a four; stand")
    supervisor.open()
    supervisor.touch("Paid")
    supervisor.happens("KS")  # The stake of 50 that was owed back now wins as well.
    supervisor.touch("Confirm")
    expect(supervisor.page.get_by_text("The round has changed meanwhile")).to_be_visible()
    expect(supervisor.debts).to_have_text([owed(1, 100)])
    assert len(supervisor.rulings()) == 1


def test_a_balance_is_written_off(supervisor):
    supervisor.deal(LOST)
    supervisor.happens(f"amend {supervisor.round} stake 1 25 because a green chip")
    supervisor.open()
    supervisor.leave_the_picture()
    expect(supervisor.debts).to_have_text([owes(1, 15)])
    supervisor.mark(1, "Written off")
    expect(supervisor.debts).to_have_count(0)
    assert supervisor.rulings()[1:] == [f"owed {supervisor.round} 1 written-off"]


def test_a_ruling_changed_after_a_lost_answer_is_not_dropped(supervisor):
    supervisor.deal(LOST + NEXT)
    supervisor.open()
    supervisor.touch("Box 1 > 7 of diamonds", "It was really > 9")
    supervisor.send_and_lose_the_answer()
    supervisor.return_to_the_picture()
    supervisor.touch("It was really > 10")
    supervisor.record()
    expect(supervisor.debts).to_have_text([owed(1, 20)])
    assert supervisor.house_result() == -10


def test_a_ruling_sent_again_after_a_lost_answer_counts_once(supervisor):
    supervisor.deal(LOST + NEXT)
    supervisor.open()
    supervisor.touch("Box 1 > hand 1", "Stakes and bets", "Bet behind")
    supervisor.key_amount("15")
    supervisor.send_and_lose_the_answer()
    supervisor.touch("Record the ruling")
    expect(supervisor.dialog.get_by_role("button", name="Record the ruling")).to_have_count(0)
    expect(supervisor.debts).to_have_text([owes(1, 15)])
    assert len(supervisor.rulings()) == 1


@at_the_table
def test_a_stake_ruled_on_and_then_corrected_out_of_its_bust_comes_back_once(supervisor):
    supervisor.deal(ONE_BUST_IN_PLAY)  # 50 was taken.
    supervisor.happens(f"amend {supervisor.round} stake 1 20 because the chips; holds 1 JS 4H 4S")
    croupier = Croupier(supervisor.page, supervisor.served.url, supervisor.served.table).arrive()
    expect(croupier.strip).to_contain_text(f"Round {supervisor.round}. {owed(1, 50)}")
    expect(croupier.box(1).locator(".if-paid")).to_have_text("If the box is €20 down: give €20")


@at_the_table
def test_a_correction_beside_an_earlier_rounds_ruling_names_its_own_round(supervisor):
    supervisor.deal(LOST)
    supervisor.happens(f"amend {supervisor.round} holds 1 TS TD because a ten")
    supervisor.happens("bet 1 10; bet 2 20; TS TD 7D 4H 9C; 9H; holds 1 TS 4H 4S")
    croupier = Croupier(supervisor.page, supervisor.served.url, supervisor.served.table).arrive()
    line = f"Round {supervisor.round + 1} · If the box is €10 down: give €10"
    expect(croupier.box(1).locator(".if-paid")).to_have_text(line)


@at_the_table
def test_the_display_shows_a_balance_on_its_box_and_in_the_strip(supervisor):
    supervisor.deal(ONE_BUST)
    number = supervisor.round
    supervisor.happens(
        f"amend {number} holds 1 JS 4H 4S because a four; amend {number} stake 1 40 because less"
    )
    croupier = Croupier(supervisor.page, supervisor.served.url, supervisor.served.table).arrive()
    expect(croupier.strip).to_contain_text(f"Round {number}. {owed(1, 90)}")
    slips = croupier.box(1).locator(".slip")
    expect(slips.last).to_have_text(re.compile(f"Ruling, round {number}Pay€90", re.I))
    slips.last.tap()
    supervisor.mark(1, "Paid")
    expect(croupier.box(1)).not_to_contain_text("€90")


@at_the_table
def test_a_balance_is_marked_as_doubtful_while_its_box_is_in_doubt(supervisor):
    supervisor.deal("bet 1 10; TS 9H; gap; 7D; stand; KC")
    supervisor.open()
    supervisor.touch("Box 1 > 7 of diamonds", "It was really > 10")
    expect(supervisor.effect).to_contain_text("Box 1 is in doubt.")
    supervisor.record()
    expect(supervisor.page.locator('.box[data-box="1"] .slip.doubtful')).to_contain_text("€10")


@in_the_pit
def test_the_printed_sheet_has_the_doubts_the_balance_and_the_steps_in_words(supervisor):
    supervisor.deal("bet 1 10; bet 2 20; TS 6D 9H 7D 5S; stand; 9C; unclear doubled 6; stand; KC; bet 7 5")
    supervisor.happens(f"amend {supervisor.round} holds 1 TS 7D 4C because a four; 2S")
    supervisor.open()
    supervisor.leave_the_picture()
    page = supervisor.page
    page.emulate_media(media="print")
    shown, steps = page.locator("#owed").inner_text(), page.locator("#steps").inner_text()
    page.emulate_media(media="screen")
    assert list(filter(None, shown.splitlines())) == [
        "Box 2 is in doubt. A hand may have doubled",
        owed(1, 20),
        "Wins €10; counted as €10 down so far",
    ]
    assert "The reader could not tell: A hand may have doubled (card 6)" in steps
    assert "Amended: Box 1 holds" in steps


def test_a_ruling_at_the_table_takes_a_supervisors_pin(serve, page):
    served = serve()
    accounts = served.house.accounts
    dealer = accounts.add("D14", "dealer", "a long enough password", ["1"])
    accounts.add("S2", "supervisor", "another long password")
    accounts.set_pin("S2", "480713")
    served.send(*ONE_BUST.split("; "))
    token = accounts.tokens.issue_api_token(dealer, "screen", 1)
    page.set_extra_http_headers({"Authorization": f"Bearer {token}"})
    croupier = Croupier(page, served.url, served.table).arrive()
    for target in ["Call the floor", "Rulings", "Void", "Continue", "Misdeal"]:
        croupier.touch(page.get_by_role("button", name=target, exact=True))
    croupier.press("1 2 3 4 5 6 Enter")
    expect(page.get_by_text("That PIN is not a supervisor’s.")).to_be_visible()
    expect(croupier.sheet.locator(".typed")).to_be_empty()
    croupier.press("4 8 0 7 1 3 Enter")
    expect(croupier.sheet.locator(".ruling-debt b")).to_have_text([owed(1, 50), owes(2, 20)])
    expect(croupier.prompt).to_have_text("Round void")


@at_the_table
@pytest.mark.parametrize("language", ["fr", "it"])
def test_the_strip_shows_every_amount_whole(supervisor, language):
    supervisor.deal("bet 1 10; bet 2 20; bet 3 30; TS TH TC 7D 9H 6C 9C; stand; stand; stand; TD; abandon")
    supervisor.happens(f"amend {supervisor.round} holds D 7D 3D TD because a three")
    page = supervisor.page
    Croupier(page, supervisor.served.url, supervisor.served.table).arrive(language)
    note = page.locator(".attention .owing")
    expect(note).to_contain_text("60")
    assert note.evaluate("(note) => note.scrollWidth <= note.clientWidth")
    text, strip = note.bounding_box(), page.locator(".attention").bounding_box()
    assert strip["y"] <= text["y"] <= strip["y"] + strip["height"] - text["height"]
