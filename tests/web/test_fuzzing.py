"""Schemathesis, over the documented routes and the pages' private ones alike."""

import pytest
import schemathesis
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, iter_route_contexts
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from tests.web.staff import staffed_house  # noqa: F401

# Signing out would end the test's own token, and set-up opens devices.
LEFT_OUT = ("/logout", "/setup")
EXAMPLES = 12


def operations(served):
    routes = [
        APIRoute(route.path, route.endpoint, methods=route.methods, response_model=None)
        for route in iter_route_contexts(served.app.routes)
        if isinstance(route.original_route, APIRoute) and not any(word in route.path for word in LEFT_OUT)
    ]
    schema = schemathesis.openapi.from_dict(get_openapi(title="", version="1", routes=routes))
    return [operation.ok() for operation in schema.get_all_operations()]


def fuzz(house, operation, mode, token):
    """Gives the statuses met. Requests name a real table, or they would get no further than 404."""
    statuses = set()

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def no_server_error(case):
        if "table_id" in (case.path_parameters or {}):
            case.path_parameters["table_id"] = "1"
        answer = case.call(house.url, headers={"Authorization": f"Bearer {token}"}, allow_redirects=False)
        assert answer.status_code < 500, case.as_curl_command()
        statuses.add(answer.status_code)

    no_server_error()
    return statuses


@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_causes_a_server_error(house, mode):
    house.served.send("bet 1 10", "TS 9H KD", "stand", "TC")
    token, statuses = house.token("Zoé"), set()
    for operation in operations(house.served):
        if mode is GenerationMode.POSITIVE or len(operation.query) or len(operation.body):
            statuses |= fuzz(house, operation, mode, token)
    assert statuses >= {200, 422}
