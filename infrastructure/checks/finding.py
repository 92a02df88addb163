"""What one check found."""

from dataclasses import dataclass
from typing import Literal

from domain.model import Model

Status = Literal["ok", "warning", "failed", "skipped"]


class Finding(Model):
    check: str
    title: str
    status: Status
    found: str
    advice: str | None
    """What to do about it."""


@dataclass(frozen=True)
class Check:
    key: str
    title: str

    def ok(self, found: str) -> Finding:
        return self._finding("ok", found, None)

    def warning(self, found: str, advice: str) -> Finding:
        return self._finding("warning", found, advice)

    def failed(self, found: str, advice: str) -> Finding:
        return self._finding("failed", found, advice)

    def skipped(self, found: str, advice: str | None = None) -> Finding:
        return self._finding("skipped", found, advice)

    def _finding(self, status: Status, found: str, advice: str | None) -> Finding:
        return Finding(check=self.key, title=self.title, status=status, found=found, advice=advice)
