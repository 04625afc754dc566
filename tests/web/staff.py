"""A house of two tables with a supervisor and a dealer, and clients for each of them."""

from contextlib import ExitStack

import httpx
import pytest

from assistant.config import Config, TableConfig

PASSWORD = "correct horse"
PIN = "482913"


class Staffed:
    def __init__(self, served, resources):
        self.served, self.url, self.accounts = served, served.url, served.house.accounts
        self._resources = resources
        self.accounts.add("Zoé", "supervisor", PASSWORD)
        self.accounts.add("Ana", "dealer", PASSWORD)

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(base_url=self.url, headers=headers, timeout=60, verify=False, trust_env=False)
        return self._resources.enter_context(client)

    def signed_in(self, name, table=None):
        client = self.client()
        client.post("/login", json={"name": name, "password": PASSWORD, "table": table}).raise_for_status()
        return client

    def screen(self, table):
        client = self.client()
        client.post("/pair", json={"code": self.accounts.tokens.pairing_code(table)}).raise_for_status()
        return client

    def token(self, name, **limits):
        return self.accounts.tokens.issue_api_token(self.accounts.get(name), "test", 1, **limits)


@pytest.fixture(name="house")
def staffed_house(serve, tmp_path):
    config = Config(data=tmp_path / "data", tables=[TableConfig(id="1"), TableConfig(id="2", name="Salon")])
    with ExitStack() as resources:
        yield Staffed(serve(config), resources)
