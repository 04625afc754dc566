from contextlib import ExitStack

from playwright.sync_api import expect

from assistant.config import TableConfig
from tests.web.table.display.croupier import Croupier


def test_keys_and_every_screen_work_with_more_tabs_than_a_browser_has_connections(
    serve, config, touch_screen, page
):
    ids = "1234567"
    served = serve(config.model_copy(update={"tables": [TableConfig(id=id) for id in ids]}))
    with ExitStack() as opened:
        *others, pit = [opened.enter_context(touch_screen.new_page()) for _ in range(len(ids) + 1)]
        for id, tab in zip(ids, others, strict=True):
            Croupier(tab, served.url, served.house.tables[id]).arrive()
        pit.goto(f"{served.url}/pit")
        croupier = Croupier(page, served.url, served.table).arrive()
        croupier.happens("bet 1 10")
        croupier.press("7")
        for tab in (page, others[0]):
            expect(tab.locator('.box[data-box="1"] .card')).to_have_text(["7"])
        expect(pit.locator('.tile[data-table="1"] .spots b').first).to_have_text("7")
