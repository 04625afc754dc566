"""Who signs for a table's money: whoever is signed in, and those who prove themselves for one request."""

from collections.abc import Sequence

from fastapi import Request
from pydantic import BaseModel

from assistant.store.accounts.account import Account
from assistant.store.accounts.accounts import Accounts, key_of
from assistant.table.commands import Forbidden
from assistant.web.auth import login
from assistant.web.auth.access import Actor, with_pin
from assistant.web.auth.rate_limit import RateLimit


class Proof(BaseModel):
    """A supervisor's PIN, or else anybody's name and password."""

    pin: login.Short = ""
    name: login.Short = ""
    password: login.Short = ""


async def signers_of(request: Request, sender: Actor, table_id: str, proofs: Sequence[Proof]) -> list[Actor]:
    """A paired screen is nobody, so all of its signers give a proof."""
    signers = [sender] if sender.is_person else []
    for proof in proofs:
        if proof.pin:
            signers.append(await with_pin(request, sender, proof.pin))
            continue
        account = await _with_password(request, proof)
        if not _may_sign(account, table_id):
            raise Forbidden(f"{account.name} does not work this table, and cannot sign", "may_not_sign")
        signers.append(Actor(account.name, account.supervisor, table_id))
    return signers


async def _with_password(request: Request, proof: Proof) -> Account:
    """Failures count with those of signing in, so that this is no second place to guess."""
    accounts: Accounts = request.app.state.accounts
    rate_limit: RateLimit = request.app.state.rate_limit
    name, address = key_of(proof.name), request.client.host if request.client else ""
    limits = {
        ("login", name, address): login.TRIES_FOR_A_NAME_FROM_AN_ADDRESS,
        ("name", name): login.TRIES_FOR_A_NAME,
        ("address", address): login.TRIES_FROM_AN_ADDRESS,
    }
    account = await rate_limit.attempt(limits, lambda: accounts.with_password(name, proof.password))
    if account is None:
        raise Forbidden("wrong name or password", "wrong_password")
    return account


def _may_sign(account: Account, table_id: str) -> bool:
    return account.supervisor or (account.role == "dealer" and table_id in (account.tables or [table_id]))
