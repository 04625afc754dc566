from uuid import uuid4

import pytest

from assistant.store.journal.journal import Journal
from tests.web.staff import PASSWORD, PIN, staffed_house  # noqa: F401

BY_PIN = {"pin": PIN}


def by_password(name, password=PASSWORD):
    return {"name": name, "password": password}


@pytest.fixture(autouse=True)
def pin(house):
    house.accounts.set_pin("Zoé", PIN)


def enter(client, line, *proofs, **more):
    """The cause of its refusal, or None."""
    body = {"id": uuid4().hex, "line": line, "proofs": proofs, **more}
    answer = client.post("/api/tables/1/bank", json=body)
    return None if answer.status_code == 204 else answer.json().get("cause", answer.status_code)


def entries(client, shift=1):
    return client.get("/api/tables/1/bank", params={"shift": shift}).json()["entries"]


def head(house):
    with Journal(house.served.table.journal_path, readonly=True) as journal:
        return journal.head.seq


def test_two_people_sign_whoever_holds_the_screen(house):
    house.accounts.add("Léo", "dealer", PASSWORD, ["1"])
    ana, zoe, screen = house.signed_in("Ana", "1"), house.signed_in("Zoé"), house.screen("1")
    assert enter(ana, "bank 1 open 1000", BY_PIN) is None
    assert enter(zoe, "bank 1 fill 100", by_password("ana")) is None
    assert enter(screen, "bank 1 credit 50", by_password("Léo"), BY_PIN) is None
    assert enter(screen, "bank 1 cash 20") is None
    assert enter(screen, "bank 1 reverse 4 because #4 was change", BY_PIN) is None
    assert enter(ana, "bank 1 close 900", by_password("Léo")) is None
    opening, fill, credit, cash, closing = entries(screen)
    signed = [each["signed"]["by"] for each in (opening, fill, credit, closing)]
    assert signed == ["Ana + Zoé", "Zoé + Ana", "Léo + Zoé", "Ana + Léo"]
    assert (cash["reversed"]["by"], cash["reason"]) == ("Zoé", "#4 was change")


def test_who_cannot_sign(house):
    house.accounts.add("Max", "dealer", PASSWORD, ["2"])
    house.accounts.add("Eve", "observer", PASSWORD)
    house.accounts.add("Léo", "dealer", PASSWORD)
    ana, zoe, screen = house.signed_in("Ana", "1"), house.signed_in("Zoé"), house.screen("1")
    assert enter(ana, "bank 1 open 1000", BY_PIN) is None
    before = head(house)
    for client, proofs, cause in [
        (ana, [], "needs_two_people"),
        (ana, [by_password("ANA")], "needs_two_people"),
        (zoe, [BY_PIN], "needs_two_people"),
        (screen, [BY_PIN], "needs_two_people"),
        (screen, [by_password("Zoé"), BY_PIN], "needs_two_people"),
        (zoe, [by_password("Max")], "may_not_sign"),
        (zoe, [by_password("Eve")], "may_not_sign"),
        (zoe, [by_password("Ana", "a guess")], "wrong_password"),
        (zoe, [{}], "wrong_password"),
        (ana, [{"pin": "0000"}], "wrong_pin"),
    ]:
        assert enter(client, "bank 1 fill 100", *proofs) == cause
    assert enter(ana, "bank 1 reverse 1 because wrong", by_password("Léo")) == "needs_supervisor"
    assert head(house) == before


def test_wrong_passwords_count_with_those_of_signing_in(house):
    zoe = house.signed_in("Zoé")
    for _ in range(5):
        assert enter(zoe, "bank 1 open 5", by_password("Ana", "a guess")) == "wrong_password"
    assert enter(zoe, "bank 1 open 5", by_password("Ana")) == "too_many_attempts"
    assert house.client().post("/login", json=by_password("Ana") | {"table": "1"}).status_code == 429


def test_a_form_at_the_wrong_moment_is_refused_with_its_cause_and_leaves_no_trace(house):
    zoe, ana = house.signed_in("Zoé"), by_password("Ana")
    assert enter(zoe, "bank 1 cash 5") == "no_shift"
    assert enter(zoe, "bank 4 open 5", ana) == "no_shift"
    house.served.send("bank open 100", "bank close 90", "bank drop 20", "bank open 90", "bank fill 5 slip 7")
    before = head(house)
    for line, cause in [
        ("bank 1 close 95", "shift_closed"),
        ("bank 1 fill 50", "shift_closed"),
        ("bank 1 drop 50", "counted_already"),
        ("bank 2 open 90", "shift_open"),
        ("bank 3 open 90", "no_shift"),
        ("bank 2 fill 5 slip 7", "slip_used"),
        ("bank 2 reverse 9 because wrong", "no_such_posting"),
        ("bank cash 5", 422),
    ]:
        assert enter(zoe, line, ana) == cause
    assert head(house) == before
    assert enter(zoe, "bank 1 fill 50", ana, late=True) is None
    assert [shift["fills"] for shift in zoe.get("/api/tables/1/shifts").json()["shifts"]] == ["50.00", "5.00"]
