"""The media types of static files, which Flask would take from the system's own table.

Some Windows machines call `.js` plain text, and under `nosniff` a browser then runs no script.
"""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from flask import Flask, Response

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".map": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def type_static_files(app: Flask) -> None:
    """Those of the pages, and those of the API's docs."""
    for endpoint, view in app.view_functions.items():
        if endpoint.endswith(".static"):
            app.view_functions[endpoint] = _typed(view)


def _typed(view: Callable[..., Any]) -> Callable[[str], Response]:
    def send(filename: str) -> Response:
        response: Response = view(filename=filename)
        response.mimetype = _TYPES.get(PurePosixPath(filename).suffix, "application/octet-stream")
        return response

    return send
