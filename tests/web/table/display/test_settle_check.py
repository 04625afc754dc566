"""What the croupier sees of a table camera's check of the payouts.

Box 1 stakes 10 and holds 18, box 2 stakes 20 and holds 16, and the dealer has 17.
"""

from playwright.sync_api import expect

from tests.web.table.display.test_demo import StillCamera

SETTLED = "TS@1 TH@2 7D@D; watched; 8C@1 6D@2 KH@D"


def test_a_box_swept_with_no_clear_view_is_in_doubt_until_the_croupier_answers(sit):
    croupier = sit()
    croupier.deal(SETTLED, "checked D 1")
    assert croupier.orders() == {1: "PAY €10", 2: "TAKE €20"}  # A clear view may yet come.

    croupier.happens("sweep")
    expect(croupier.strip).to_contain_text("The camera had no clear view")
    assert croupier.orders() == {1: "PAY €10", 2: "TAKE? €20"}

    croupier.touch(croupier.answer("as_shown"))
    expect(croupier.strip).not_to_contain_text("The camera had no clear view")
    assert croupier.orders() == {1: "PAY €10", 2: "TAKE €20"}


def test_a_payout_is_ticked_while_its_box_and_the_dealer_are_as_the_camera_saw_them(sit, page):
    croupier = sit()
    ticked = page.locator(".box", has=page.get_by_role("img", name="Checked by the camera"))
    croupier.deal(SETTLED, "checked 1 2")
    expect(ticked).to_have_count(0)
    croupier.happens("checked D")
    expect(ticked.locator(".box-number")).to_have_text(["1", "2"])
    croupier.happens("holds 2 TH 9D")
    expect(ticked.locator(".box-number")).to_have_text(["1"])


def test_a_difference_is_a_doubt_at_once_and_comes_with_the_cameras_picture(sit, page):
    croupier = sit()
    croupier.table.attach("table-camera", StillCamera())
    croupier.deal(SETTLED, "checked D 1; unclear differs 2")
    expect(croupier.strip).to_contain_text("Box 2: the camera sees other cards")
    assert croupier.orders() == {1: "PAY €10", 2: "TAKE? €20"}
    croupier.press(". 9")
    picture = croupier.sheet.get_by_role("img", name="What the table camera saw")
    expect(picture).to_have_js_property("naturalWidth", 160)
    croupier.press("1")
    expect(croupier.strip).not_to_contain_text("other cards")
    assert (croupier.orders(), croupier.table.view["boxes"][1]["in_doubt"]) == (
        {1: "PAY €10", 2: "TAKE €20"},
        False,
    )
