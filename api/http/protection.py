"""The headers that every answer carries, unless it has set them itself."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

UNLESS_SET = (
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
)


def protected(application: WSGIApplication) -> WSGIApplication:
    """Outside Flask, which would check each of these twice on every request."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], /, *failure: Any) -> Any:
            present = {name.lower() for name, _ in headers}
            missing = [each for each in UNLESS_SET if each[0].lower() not in present]
            return start_response(status, headers + missing, *failure)

        return application(environ, start)

    return answer
