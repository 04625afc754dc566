"""Works the bank's page as a person does, in any language."""

from playwright.sync_api import expect


def plain(text):
    """With ordinary spaces, where French and Italian have unbreakable ones."""
    return " ".join(text.split())


class Teller:
    """A count is {denomination: how many} or one sum as typed. A signer is a PIN or (name, password)."""

    def __init__(self, page, url, table="1", language="en"):
        self.page = page
        self.address = f"{url}/table/{table}/bank?lang={language}"
        self.notice = page.locator("#notice")
        self.problem = page.locator(".problem")
        self.total = page.locator(".total output")
        self.record_button = page.locator(".outcome button")

    def go(self, place=""):
        """Such as `fill`, `drop/1`, `shift/1` or `entry/1/3`."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{place}")
        self.page.locator("#content > *").wait_for()
        return self

    def count(self, chips):
        by_denomination = isinstance(chips, dict)
        self.page.locator(".switches button").nth(0 if by_denomination else 1).click()
        if not by_denomination:
            self.page.fill("[name=sum]", str(chips))
            return
        for value, many in chips.items():
            row = self.page.locator(f'[name="count {round(value * 100)}"]')
            if not row.count():
                self.page.locator(".fields .stack > .button:visible").first.click()
                self.page.locator('[name^="value "]').last.fill(str(value))
                row = self.page.locator('[name^="count other"]').last
            row.fill(str(many))

    def sign(self, *signers):
        for index, signer in enumerate(signers):
            fields = self.page.locator(".signature").nth(index)
            texts = [signer] if isinstance(signer, str) else signer
            if fields.locator("input:visible").count() != len(texts):
                fields.get_by_role("button").click()
            for field, text in zip(fields.locator("input:visible").all(), texts, strict=True):
                field.fill(text)

    def record(self):
        """Gives the page's confirmation."""
        self.record_button.click()
        expect(self.page.locator("form")).to_have_count(0)
        return plain(self.notice.text_content())

    def enter(self, place, chips, *signers, slip=""):
        self.go(place).count(chips)
        if slip:
            self.page.fill("[name=slip]", slip)
        self.sign(*signers)
        return self.record()

    def buy_in(self, amount):
        """It ends on the table's display."""
        self.go("cash").page.fill("[name=sum]", str(amount))
        self.record_button.click()
        self.page.wait_for_url(lambda url: "/bank" not in url)

    def reverse(self, shift, entry, reason, *signers):
        self.go(f"reverse/{shift}/{entry}").page.fill("[name=reason]", reason)
        self.sign(*signers)
        return self.record()

    def figures(self, shift):
        rows = self.go(f"shift/{shift}").page.locator(".figures tr").all()
        return {row.get_attribute("data-id"): plain(row.locator(".number").inner_text()) for row in rows}

    def entries(self, shift):
        """Oldest first."""
        return [plain(text) for text in self.go(f"shift/{shift}").page.locator(".entry").all_inner_texts()][
            ::-1
        ]
