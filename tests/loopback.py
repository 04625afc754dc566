"""HTTP to a test's own server. It is plain HTTP, and loading certificates would cost each call 60 ms."""

from functools import partial

import httpx

_OPTIONS = {"timeout": 60, "verify": False, "trust_env": False}

Client = partial(httpx.Client, **_OPTIONS)
get = partial(httpx.get, **_OPTIONS)
post = partial(httpx.post, **_OPTIONS)
request = partial(httpx.request, **_OPTIONS)
