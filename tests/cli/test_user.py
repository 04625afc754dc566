from contextlib import closing

import pytest

from assistant.store.accounts.accounts import Accounts
from tests.cli.typed import refusal, run


@pytest.fixture
def user(tmp_path):
    def user(*arguments, stdin=None, runner=run):
        return runner("user", *arguments, "--data", tmp_path, stdin=stdin)

    user("add", "Zoé", "--role", "supervisor", "--password-stdin", stdin="pass word\n")
    return user


@pytest.fixture
def accounts(tmp_path):
    with closing(Accounts(tmp_path)) as accounts:
        yield accounts


@pytest.mark.parametrize(
    "piped", [b"new secret", b"\xef\xbb\xbfnew secret\r\n", "new secret\r\n".encode("utf-16")]
)
def test_a_piped_password_is_the_same_from_any_shell(user, accounts, piped):
    user("password", "zoé", "--password-stdin", stdin=piped)
    assert accounts.with_password("Zoé", "new secret")
    assert not accounts.with_password("Zoé", "pass word")


def test_the_list_shows_roles_tokens_and_screens_but_no_secret(user, accounts):
    user("add", "Ana", "--role", "Dealer", "--table", "3", "--password-stdin", stdin="pass word")
    user("pin", "Zoé", "--pin-stdin", stdin="482913\n")
    token = user("token", "Zoé", "--label", "prometheus", "--read-only").stdout.strip()
    accounts.tokens.pair(user("pair", "3").stdout.strip())
    listed = " ".join(user("list").stdout.split())
    assert listed.startswith(
        "Ana dealer tables 3 Zoé supervisor PIN set Zoé token prometheus, read-only, until"
    )
    assert "screen:3 screen" in listed
    assert token not in listed
    assert accounts.tokens.find(token).read_only

    user("revoke", "Zoé", "--label", "prometheus")
    user("unpair", "3")
    user("tables", "Ana")
    assert " ".join(user("list").stdout.split()) == "Ana dealer any table Zoé supervisor PIN set"


def test_removing_the_last_account_says_what_that_means(user, accounts):
    assert "with no login" in user("remove", "Zoé").stdout
    assert not accounts.exist()


def test_mistakes_are_explained(user):
    user("add", "Ana", "--role", "dealer", "--password-stdin", stdin="pass word")
    assert "did you mean 'ana'?" in user("remove", "Anna", runner=refusal)
    assert "use --password-stdin" in user("password", "Ana", runner=refusal)
    assert "name one table" in user("token", "Ana", runner=refusal)
    assert "no token called 'api'" in user("revoke", "Ana", runner=refusal)


def test_an_observer_has_no_pin_no_table_and_only_tokens_that_read(user, accounts):
    user("add", "Ugo", "--role", "observer", "--password-stdin", stdin="pass word")
    assert "Ugo observer read-only" in " ".join(user("list").stdout.split())
    assert "only supervisors have a PIN" in user("pin", "Ugo", "--pin-stdin", stdin="482913", runner=refusal)
    assert "no dealer" in user("tables", "Ugo", "--table", "1", runner=refusal)
    token = accounts.tokens.find(user("token", "Ugo").stdout.strip())
    assert (token.observer, token.read_only, token.supervisor) == (True, True, False)


@pytest.mark.parametrize(
    "command", ["add Eva --role dealer --password-stdin --table", "tables Ana --table", "pair"]
)
@pytest.mark.parametrize("known_from", ["the data", "the configuration"])
@pytest.mark.parametrize(
    ("table", "warning"), [("3", ""), ("33", "Warning: this machine has no table '33'; its tables are 3.\n")]
)
def test_a_table_that_does_not_exist_is_warned_of(user, tmp_path, command, known_from, table, warning):
    user("add", "Ana", "--role", "dealer", "--password-stdin", stdin="pass word")
    if known_from == "the data":
        (tmp_path / "tables/3").mkdir(parents=True)
    (tmp_path / "house.toml").write_text('[[tables]]\nid = "3"')
    config = ["--config", tmp_path / "house.toml"] if known_from == "the configuration" else []
    done = user(*command.split(), table, *config, stdin="pass word")
    assert (done.exit_code, done.stderr) == (0, warning)
