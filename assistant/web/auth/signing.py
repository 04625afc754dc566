"""Who signs for a table's money: whoever is signed in, and those who prove themselves for one request."""

from collections.abc import Sequence

from fastapi import Request
from pydantic import BaseModel

from assistant.store.accounts.account import Account
from assistant.table.commands import Forbidden
from assistant.web.auth import login
from assistant.web.auth.access import Actor, with_pin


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
        account = await login.with_password(request, proof.name, proof.password)
        if account is None:
            raise Forbidden("wrong name or password", "wrong_password")
        if not _may_sign(account, table_id):
            raise Forbidden(f"{account.name} does not work this table, and cannot sign", "may_not_sign")
        signers.append(Actor(account.name, account.supervisor, table_id))
    return signers


def _may_sign(account: Account, table_id: str) -> bool:
    return account.supervisor or (account.dealer and table_id in (account.tables or [table_id]))
