from playwright.sync_api import expect

from tests.web.live_felt import LiveFelt


def test_the_pit_hears_of_a_mispay_at_the_next_deal_with_the_spot_before_and_after(serve, page):
    served = serve()
    felt = LiveFelt(served.table)
    felt.lay("TS@1 TC@2 9D@D QH@1 8D@2")
    felt.chips(1, "player", 1)
    felt.lay("TH@D")
    felt.chips(1, "dealer", 2)
    felt.chips(2, "dealer", 1)
    felt.clear()
    page.goto(f"{served.url}/pit")
    alerts = page.locator(".tile .alert")
    expect(alerts).to_contain_text(["Stake changed after the first card"])
    felt.lay("2C@1")
    expect(alerts).to_contain_text(["Box 2 was paid, and did not win.", "Stake changed"])
    alerts.first.get_by_role("link", name="Review").click()
    for name, widths in ("Stake changed", [200, 300]), ("Mispay", [200, 300]):
        pictures = page.locator(".alert", has_text=name).locator("img")
        expect(pictures).to_have_count(2)
        for each, width in zip(pictures.all(), widths, strict=True):
            expect(each).to_have_js_property("naturalWidth", width)
    expect(page.locator("#spots img")).to_have_count(4)
    expect(page.locator("#steps")).to_contain_text("Box 2 · the dealer gave a stack")
