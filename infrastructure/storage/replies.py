"""Makes a retried request act once, by storing its reply in the request's own transaction."""

import hashlib
import hmac
from collections.abc import Callable
from datetime import timedelta

import sqlalchemy as sa
from nacl.secret import SecretBox

from application.ports import Clock
from domain.errors import Invalid
from infrastructure.storage.database import Database
from infrastructure.storage.tables import replies

KEPT_FOR = timedelta(hours=24)


class SqlReplies:
    """A reply may hold tokens, so it is sealed with a key that only the caller's token gives."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def once(self, token: str, key: str, request: bytes, act: Callable[[], bytes]) -> bytes:
        row_key = _derived(token, f"row/{key}").hex()
        box = SecretBox(_derived(token, f"box/{key}"))
        fingerprint, now = hashlib.sha256(request).digest(), self._clock.now()
        stored = sa.select(replies.c.sealed).where(
            replies.c.key == row_key, replies.c.expires_at > now
        )
        with self._database.atomic(f"reply/{row_key}") as connection:
            if sealed := connection.scalar(stored):
                opened = box.decrypt(sealed)
                if not opened.startswith(fingerprint):
                    detail = "That Idempotency-Key was used for a different request."
                    raise Invalid("idempotency_key_reused", detail)
                return opened.removeprefix(fingerprint)
            reply = act()
            sealed = bytes(box.encrypt(fingerprint + reply))
            row = {"key": row_key, "expires_at": now + KEPT_FOR, "sealed": sealed}
            connection.execute(self._database.upsert(replies), row)
            return reply

    def forget_expired(self) -> None:
        with self._database.atomic() as connection:
            connection.execute(replies.delete().where(replies.c.expires_at <= self._clock.now()))


def _derived(token: str, purpose: str) -> bytes:
    return hmac.digest(token.encode(), purpose.encode(), "sha256")
