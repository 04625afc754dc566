"""A database that a disk has spoilt is named with its remedy, and the remedy works."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from assistant.errors import BadInput
from assistant.pit.sync import feed, feeder
from assistant.store.accounts.accounts import Accounts
from assistant.store.backup import back_up
from tests import loopback
from tests.pit.playing import WIN, rounds
from tests.waiting import eventually
from tests.web.staff import PASSWORD, staffed_house  # noqa: F401


def spoil(path, table=None):
    """Overwrites the first pages of a table and of its indexes or, with no table, the file's header."""
    with closing(sqlite3.connect(path)) as connection:
        roots = connection.execute("SELECT rootpage FROM sqlite_schema WHERE tbl_name = ?", [table])
        pages = [page for [page] in roots] if table else [1]
        [size] = connection.execute("PRAGMA page_size").fetchone()
        connection.execute("PRAGMA user_version = 1")  # A change makes other connections drop their caches.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with path.open("r+b") as file:
        for page in pages:
            file.seek((page - 1) * size)
            file.write(b"\xa5" * size)


def move_away(path):
    for file in path.parent.glob(f"{path.name}*"):
        file.rename(file.with_name(f"damaged-{file.name}"))


def complaints(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname != "INFO"]


def test_accounts_that_cannot_be_opened_are_named_with_their_remedy(tmp_path):
    Accounts(tmp_path).close()
    spoil(tmp_path / "accounts.sqlite")
    with pytest.raises(BadInput, match=r"accounts.sqlite is damaged \(file is not a database\). Stop the"):
        Accounts(tmp_path)


def test_a_damaged_row_is_named_without_quoting_it(tmp_path):
    with closing(Accounts(tmp_path)) as accounts:
        accounts.add("Zoé", "supervisor", PASSWORD)
    path = tmp_path / "accounts.sqlite"
    path.write_bytes(path.read_bytes().replace(b"$argon2id", b"\xffargon2id"))
    with closing(Accounts(tmp_path)) as accounts, pytest.raises(BadInput, match="is damaged") as refusal:
        accounts.all()
    assert "argon2" not in str(refusal.value)


@pytest.mark.parametrize("table", ["accounts", "passes"])
def test_damaged_accounts_let_nobody_in_and_are_named_everywhere(house, serve, tmp_path, caplog, table):
    config = house.served.house.config
    token = house.token("Zoé")
    back_up(config.data, tmp_path / "backup")
    house.served.stop()
    spoil(path := config.data / "accounts.sqlite", table)
    served = serve(config)
    with loopback.Client(base_url=served.url, headers={"Authorization": f"Bearer {token}"}) as client:
        key = client.post("/api/tables/1/commands", json={"id": "1", "line": "bet 1 10"})
        for answer in (key, *map(client.get, ["/", "/login", "/table/1", "/pit", "/metrics"])):
            assert answer.status_code == 503
            assert str(path) in answer.text and "from a backup" in answer.text
        assert "est endommagé" in client.get("/pit?lang=fr").text
        assert client.get("/healthz").is_success and client.get("/static/base.css").is_success
    assert len(complaints(caplog)) == 1

    served.stop()
    move_away(path)
    shutil.copy(tmp_path / "backup/accounts.sqlite", path)
    assert loopback.post(f"{serve(config).url}/login", json={"name": "Zoé", "password": PASSWORD}).is_success


def test_an_open_screen_learns_that_the_accounts_are_damaged(serve, config, page):
    served = serve(config)
    page.goto(f"{served.url}/table/1")
    expect(page.locator(".prompt")).to_be_visible()
    spoil(config.data / "accounts.sqlite", "accounts")
    served.house.accounts.close()  # Its connections may have read the pages again while they were whole.
    expect(page.get_by_role("heading")).to_have_text("The accounts file is damaged")


@pytest.mark.parametrize("table", [None, "entries"])
def test_a_damaged_pit_is_named_once_and_is_rebuilt(serve, config, page, caplog, monkeypatch, table):
    served = serve(config)
    served.send(*WIN)
    assert len(rounds(served)) == 1
    served.stop()
    spoil(path := config.data / "pit.sqlite", table)
    monkeypatch.setattr(feeder, "_RETRY_SECONDS", 0.02)
    monkeypatch.setattr(feed, "_RETRY_SECONDS", 0.3)
    tries, send = [], feed.Feed.send
    monkeypatch.setattr(feed.Feed, "send", lambda *arguments: tries.append(1) or send(*arguments))
    served = serve(config)
    served.send(*WIN)
    page.goto(f"{served.url}/pit")
    for words in ("database is damaged", str(path), "move pit.sqlite* away"):
        expect(page.locator("#trouble")).to_contain_text(words)
    eventually(lambda: len(tries) > 5)
    [complaint] = complaints(caplog)
    assert f"{path} is damaged" in complaint and "move pit.sqlite* away" in complaint

    served.stop()
    move_away(path)
    assert len(rounds(serve(config))) == 2


def test_a_pit_page_and_a_backup_name_a_damaged_pit(serve, config, tmp_path):
    serve(config).stop()
    spoil(path := config.data / "pit.sqlite")
    answer = loopback.get(f"{serve(config).url}/pit/rounds?lang=it")
    assert answer.status_code == 503
    assert str(path) in answer.text and "sposta altrove pit.sqlite*" in answer.text
    with pytest.raises(BadInput, match=f"{path}: file is not a database"):
        back_up(config.data, tmp_path / "backup")
