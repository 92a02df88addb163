"""How often anyone may call. Each signed-in caller has an allowance that no one else can use."""

import ipaddress
import json
from contextlib import suppress
from dataclasses import dataclass

from flask import Flask, Response, g, request
from flask_limiter import Limiter

from api.http.context import dealer
from api.http.problems import problem
from api.http.routing import identify
from application.accounts.callers import Caller, Host
from application.streams.subscribers import Allowance
from domain.errors import Unauthenticated

WINDOW_SECONDS = 60
PER_WINDOW = {"host": 120_000, "player": 3_000, "address": 18_000, "wrong token": 1_200}
STREAMS = {"host": 200, "player": 20, "address": 200, "wrong token": 20}

_WHOSE = {
    "host": "A host",
    "player": "A player",
    "address": "An address that is not signed in",
    "wrong token": "An address that sends wrong tokens",
}
_SESSIONS = ("dealer-host", "dealer-seat-")
_MOST_SESSIONS_TRIED = 3


@dataclass(frozen=True)
class _Allowance:
    kind: str
    key: str


def limit_rates(app: Flask) -> None:
    # The library's own headers stay off. Where an address is shared, what is left of its allowance
    # and when that began would tell one player of another's activity.
    Limiter(
        lambda: _allowance().key,
        app=app,
        application_limits=[lambda: f"{PER_WINDOW[_allowance().kind]}/{WINDOW_SECONDS} seconds"],
        application_limits_exempt_when=lambda: request.path == "/healthz",
        # By default, a path that matches no route is not counted.
        request_identifier=lambda: "any",
        headers_enabled=False,
        on_breach=_refusal,
        storage_uri="memory://",
    )


def stream_allowance() -> Allowance:
    return Allowance(_allowance().key, STREAMS[_allowance().kind])


def _refusal(_: object) -> Response:
    kind = _allowance().kind
    detail = f"{_WHOSE[kind]} can make {PER_WINDOW[kind]:,} requests a minute. Wait, and try again."
    response = problem(429, "too_many_requests", detail)
    response.headers["Retry-After"] = str(WINDOW_SECONDS)
    return response


def _allowance() -> _Allowance:
    if "allowance" not in g:
        try:
            g.allowance = _allowance_of(identify() or _signed_in())
        except Unauthenticated:
            g.allowance = _Allowance("wrong token", f"wrong/{_address()}")
    found: _Allowance = g.allowance
    return found


def _allowance_of(caller: Caller) -> _Allowance:
    """By holder and not by token, since a holder can make as many tokens as they like."""
    if caller is None:
        return _Allowance("address", f"address/{_address()}")
    if isinstance(caller, Host):
        return _Allowance("host", f"host/{caller.id}")
    return _Allowance("player", json.dumps([caller.scope, caller.seat]))


def _signed_in() -> Caller:
    """A browser has a session for each of its seats. Any of them says whose browser it is."""
    sessions = [token for name, token in request.cookies.items() if name.startswith(_SESSIONS)]
    for session in sessions[-_MOST_SESSIONS_TRIED:]:
        with suppress(Unauthenticated):
            return dealer().access.identify(session)
    return None


def _address() -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)
