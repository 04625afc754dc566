import json
import unicodedata
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from assistant.errors import BadInput
from assistant.store.accounts.accounts import Accounts

PASSWORD = "très secret"


@pytest.fixture
def clock():
    return SimpleNamespace(now=1e9)


@pytest.fixture
def machine(tmp_path, clock):
    with ExitStack() as stack:
        yield lambda name, skew=0: stack.enter_context(
            closing(Accounts(tmp_path / name, lambda: clock.now + skew))
        )


@pytest.fixture
def accounts(machine):
    accounts = machine("pit")
    accounts.add("Zoé", "supervisor", PASSWORD)
    return accounts


def test_a_name_matches_in_any_case_and_an_accent_from_any_keyboard(accounts):
    decomposed = [unicodedata.normalize("NFD", text) for text in (" ZOÉ", PASSWORD)]
    assert accounts.with_password(*decomposed).name == "Zoé"
    assert accounts.with_password("Zoé", PASSWORD.upper()) is None
    assert accounts.with_password("nobody", "no account has this name") is None


def test_no_secret_is_stored_as_it_was_given(accounts, tmp_path):
    accounts.set_pin("Zoé", "918273645")
    token = accounts.tokens.issue_api_token(accounts.get("Zoé"), "api", 1)
    files = list((tmp_path / "pit").iterdir())
    stored = b"".join(path.read_bytes() for path in files)
    assert b"$argon2id$" in stored
    assert not any(secret.encode() in stored for secret in (PASSWORD, "918273645", token))
    assert {path.stat().st_mode & 0o077 for path in files} == {0}


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("zoé", PASSWORD, "already"),
        ("screen:1", PASSWORD, "no name"),
        ("", PASSWORD, "no name"),
        ("Al", "short", "8 to"),
    ],
)
def test_an_unfit_account_is_refused(accounts, name, password, complaint):
    with pytest.raises(BadInput, match=complaint):
        accounts.add(name, "dealer", password)


def test_a_pin_names_one_supervisor(accounts):
    accounts.add("Max", "supervisor", PASSWORD)
    accounts.add("Ana", "dealer", PASSWORD)
    accounts.set_pin("Zoé", "1234")
    for name, pin, complaint in [
        ("Max", "1234", "another PIN"),
        ("Ana", "5678", "dealer"),
        ("Max", "12", "digits"),
    ]:
        with pytest.raises(BadInput, match=complaint):
            accounts.set_pin(name, pin)
    assert accounts.with_pin("1234").name == "Zoé"
    assert accounts.with_pin("4321") is None


def test_logins_and_tokens_expire_while_a_screen_stays_paired(accounts, clock):
    zoe, tokens = accounts.get("Zoé"), accounts.tokens
    secrets = [
        tokens.sign_in(zoe, 12),
        tokens.issue_api_token(zoe, "api", 2),
        tokens.pair(tokens.pairing_code("1"))[1],
    ]
    for hours, alive in [(11.9, [True, True, True]), (0.2, [False, True, True]), (48, [False, False, True])]:
        clock.now += hours * 3600
        assert [tokens.find(secret) is not None for secret in secrets] == alive


def test_a_pairing_code_works_once_for_ten_minutes_and_is_no_login(accounts, clock):
    tokens = accounts.tokens
    code, late = tokens.pairing_code("1"), tokens.pairing_code("2")
    assert tokens.find(code) is None
    assert tokens.pair(code)[0] == "1"
    assert tokens.pair(code) is None
    clock.now += 601
    assert tokens.pair(late) is None


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a.remove("Ana"),
        lambda a: a.set_password("Ana", "another one"),
        lambda a: a.set_tables("Ana", ["2"]),
    ],
)
def test_a_change_of_rights_ends_logins_on_every_machine(accounts, machine, change):
    table = machine("table")
    ana = accounts.add("Ana", "dealer", PASSWORD)
    table.merge(accounts.shared())
    logins = {place: place.tokens.sign_in(ana, 12, "1") for place in (accounts, table)}
    change(accounts)
    assert table.tokens.find(logins[table]).table == "1"
    table.merge(accounts.shared())
    assert [place.tokens.find(secret) for place, secret in logins.items()] == [None, None]


def test_a_removal_outlasts_an_old_copy_even_from_a_slow_clock(accounts, machine):
    table = machine("table", skew=-3600)
    old = accounts.shared()
    table.merge(old)
    table.remove("Zoé")
    table.merge(old)
    accounts.merge(table.shared())
    assert not table.exist()
    assert not accounts.exist()


def test_one_pin_given_out_on_two_machines_rules_for_neither(accounts, machine):
    table = machine("table")
    table.add("Max", "supervisor", PASSWORD)
    table.set_pin("Max", "1234")
    accounts.set_pin("Zoé", "1234")
    table.merge(accounts.shared())
    assert table.with_pin("1234") is None


def test_an_account_shared_by_a_later_version_is_taken(accounts, machine):
    [(key, changed, record)] = accounts.shared()
    table = machine("table")
    table.merge([(key, changed, json.dumps(json.loads(record) | {"badge": 7}))])
    assert table.with_password("Zoé", PASSWORD).supervisor


def test_an_observer_is_one_on_every_machine_and_has_no_table_where_the_role_is_unknown(accounts, machine):
    accounts.add("Ugo", "observer", PASSWORD)
    (table := machine("table")).merge(accounts.shared())
    assert table.tokens.find(table.tokens.sign_in(table.get("Ugo"), 1, "1")).observer
    (older := machine("older")).merge(
        (key, changed, record.replace("observer", "dealer")) for key, changed, record in accounts.shared()
    )
    with pytest.raises(BadInput, match="may not deal"):
        older.tokens.sign_in(older.get("Ugo"), 1, "1")
