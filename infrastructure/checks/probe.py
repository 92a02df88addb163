"""One request to the public address, which only the Dealer on this very database answers."""

import hashlib
import ssl
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import httpx
import sqlalchemy as sa
from pydantic import ValidationError

from domain.model import Model
from infrastructure.storage.database import Database

PATH = "/probe"
FORGED = "192.0.2.1"
"""The address that the request claims to come from. It is kept for examples, and is nobody's."""

_WAIT_SECONDS = 5
_MOST_BYTES = 8192
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Arrival(Model):
    """The request as the server saw it, after its proxies."""

    forwarded_for: list[str]
    client: str
    scheme: str
    host: str
    proxies: int


@dataclass(frozen=True)
class Certificate:
    begins: datetime
    ends: datetime


@dataclass(frozen=True)
class Reply:
    status: int
    arrival: Arrival | None
    certificate: Certificate | None
    date: str | None


def fingerprint(database: Database) -> str:
    """Of where the database lives, so that a copy which still runs on an old server differs."""
    if database.file:
        boot = _BOOT_ID.read_text() if _BOOT_ID.exists() else ""
        place: object = (boot, database.file.stat().st_ino)
    else:
        asked = "SELECT extract(epoch FROM pg_postmaster_start_time())::text, current_database()"
        with database.connect() as connection:
            place = tuple(connection.execute(sa.text(asked)).one())
    return hashlib.sha256(repr(place).encode()).hexdigest()


def probe(base_url: str, fingerprint: str) -> Reply:
    return fetch(f"{base_url}{PATH}?database={fingerprint}", {"X-Forwarded-For": FORGED})


def fetch(url: str, headers: dict[str, str] | None = None) -> Reply:
    """Follows no redirect and uses no proxy, so that it contacts that address alone."""
    trusted = httpx.create_ssl_context()
    with (
        httpx.Client(verify=trusted, trust_env=False, timeout=_WAIT_SECONDS) as client,
        client.stream("GET", url, headers=headers) as response,
    ):
        certificate, arrival = _certificate(response), None
        with suppress(ValidationError):
            arrival = Arrival.model_validate_json(next(response.iter_bytes(_MOST_BYTES), b""))
        return Reply(response.status_code, arrival, certificate, response.headers.get("Date"))


def _certificate(response: httpx.Response) -> Certificate | None:
    secured = response.extensions["network_stream"].get_extra_info("ssl_object")
    if secured is None:
        return None
    seconds = (
        ssl.cert_time_to_seconds(secured.getpeercert()[k]) for k in ("notBefore", "notAfter")
    )
    return Certificate(*(datetime.fromtimestamp(each, UTC) for each in seconds))
