"""What the croupier is shown of the stacks that a table camera sees."""

from playwright.sync_api import expect

from tests.web.live_felt import LiveFelt


def test_payouts_are_ticked_off_and_a_mispay_shows_until_it_is_put_right(sit):
    croupier = sit()
    felt = LiveFelt(croupier.table)
    felt.lay("TS@1 TC@2 9D@D QH@1 8D@2 TH@D")
    felt.chips(1, "dealer", 1)
    expect(croupier.box(1).locator(".slip.done")).to_contain_text("Paid")
    expect(croupier.box(2).locator(".slip:not(.done)")).to_contain_text("Take")
    felt.chips(2, "dealer", 1)
    expect(croupier.strip).to_contain_text(
        "Box 2 was paid, and did not win. Take those winnings back, then settle the stake as shown."
    )
    expect(croupier.box(2).locator(".slip.mispaid")).to_contain_text("Take")
    expect(croupier.box(2).locator(".tick")).to_have_count(0)
    felt.chips(2, "dealer", -2)
    expect(croupier.box(2).locator(".slip.done")).to_contain_text("Taken")
    expect(croupier.strip.locator(".mispay")).to_have_count(0)


def test_a_sensors_late_bet_shows_its_amounts_for_as_long_as_the_payouts_do(sit):
    croupier = sit("sensed 1 100", "TS TD 6H", "sensed 1 5", "stand", "KC")
    line = "Box 1 · €100 → €5"
    expect(croupier.strip).to_contain_text(line)
    croupier.happens("carry")
    expect(croupier.strip).to_contain_text(line)
    croupier.happens("2C")
    expect(croupier.strip).not_to_contain_text(line)
