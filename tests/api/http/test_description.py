"""Schemathesis against the OpenAPI description: no 500, and no answer that it does not describe."""

import os
import socket
from collections import Counter

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.support.every_role import EveryRole
from tests.support.sample_games import FOUR

EXAMPLES = int(os.environ.get("DEALER_TESTS_EXAMPLES", "12"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
NAMED = FOUR | {"player": "Ada", "to": "Bo", "opponent": "Bo", "phase": "round-1"}
"""Generated names would never be those of a player, a phase or a match."""


@pytest.fixture
def everyone(new_world, monkeypatch):
    def no_such_name(*_, **__):
        raise socket.gaierror("Made-up names are not looked up")

    # A made-up webhook's address would otherwise be resolved for real.
    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
    return EveryRole(new_world(webhook_hosts="127.0.0.1"))


def test_the_description_is_valid_and_has_every_route(everyone):
    schema = schemathesis.openapi.from_wsgi("/openapi.json", everyone.world.app)
    schema.validate()
    app = everyone.world.app
    served = {
        f"{method} {rule.rule}".replace("<", "{").replace(">", "}")
        for rule in app.url_map.iter_rules()
        if hasattr(app.view_functions[rule.endpoint], "who")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert {found.ok().label for found in schema.get_all_operations()} == served


def fuzz(everyone, operation, statuses):
    """Mostly at a real game as someone who is let in, or few requests would be admitted."""
    cases = st.one_of(operation.as_strategy(mode) for mode in GenerationMode)
    roles = st.sampled_from(["host", "host", "host", "player", "nobody"])
    if not {"game_id", "season_id"} & {each.name for each in operation.path_parameters}:
        roles = st.sampled_from(["administrator", "player"])
    real = everyone.values(operation.path)

    @settings(max_examples=EXAMPLES, suppress_health_check=HealthCheck, phases=[Phase.generate])
    @given(cases, roles, st.sampled_from([*[None] * 30, *real]))
    def attempt(case, role, made_up):
        given_path = case.path_parameters or {}
        case.path_parameters = {k: v if k == made_up else real[k] for k, v in given_path.items()}
        if isinstance(case.body, dict) and made_up is None:
            case.body = {key: NAMED.get(key, value) for key, value in case.body.items()}
        token = everyone.tokens(operation.path)[role]
        with everyone.undone():
            response = case.call(headers={"Authorization": f"Bearer {token}" if token else ""})
        statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)

    attempt()


@pytest.mark.slow
@pytest.mark.parametrize("part", range(2))
def test_generated_requests_get_only_the_answers_described(everyone, part):
    schema = schemathesis.openapi.from_wsgi("/openapi.json", everyone.world.app)
    failures, statuses = {}, Counter()
    for found in list(schema.get_all_operations())[part::2]:
        try:
            fuzz(everyone, found.ok(), statuses)
        except FailureGroup as failure:
            failures[found.ok().label] = failure.message
    assert not failures, "\n\n".join(f"{label}\n{text}" for label, text in failures.items())
    assert statuses[200] + statuses[201] > statuses.total() / 20, statuses
