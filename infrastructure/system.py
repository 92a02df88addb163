"""The real clock, and real randomness."""

import secrets
from datetime import UTC, datetime


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)


class SystemEntropy:
    def id(self) -> str:
        return secrets.token_hex(8)

    def secret(self) -> str:
        return secrets.token_hex(24)
