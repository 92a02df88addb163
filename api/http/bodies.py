"""How a request's body is read: as JSON whatever its content type, and strictly."""

import io
from typing import IO, Any, Self

from flask import Request
from pydantic import BaseModel
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.utils import cached_property

from application.json_text import read_json
from domain import limits
from domain.errors import Invalid
from domain.model import Model
from domain.parsing import parse

MAX_BODY_BYTES = 2 * 1024 * 1024
MAX_PICTURE_BODY_BYTES = limits.PICTURE_UPLOAD_BYTES + 64 * 1024
"""With room for the rest of a form."""


def most_bytes_at(path: str) -> int:
    """Before it is known who is calling. Only a host's picture may in fact be so large."""
    return MAX_PICTURE_BODY_BYTES if path.endswith("/pictures") else MAX_BODY_BYTES


class JsonRequest(Request):
    @cached_property
    def stream(self) -> IO[bytes]:
        """The whole body or a refusal. Werkzeug would pass on the start of a chunked body that is
        too long, or of a body that falls short of its length, as if that were all of it."""
        most, promised = self.max_content_length or MAX_BODY_BYTES, self.content_length
        if promised is None and "wsgi.input_terminated" not in self.environ:
            return io.BytesIO()
        if (promised or 0) > most:
            raise _too_large(most)
        wanted, body = most + 1 if promised is None else promised, io.BytesIO()
        while (left := wanted - body.tell()) and (piece := self.input_stream.read(left)):
            body.write(piece)
        if body.tell() > most:
            raise _too_large(most)
        if body.tell() < (promised or 0):
            raise BadRequest("The body is shorter than its Content-Length says.")
        body.seek(0)
        return body

    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        """Never silent: the library would pass a malformed body on as a missing one."""
        raw = self.get_data()
        body = read_json(raw) if raw.strip() else {}
        if not isinstance(body, dict):
            raise Invalid("invalid_request", "The body should be a JSON object.")
        return body


def _too_large(most: int) -> RequestEntityTooLarge:
    return RequestEntityTooLarge(f"A request's body can have at most {most:,} bytes.")


class Strict(BaseModel):
    """The routing library validates laxly, and would take `true` or `"1"` for 1."""

    @classmethod
    def model_validate(cls, obj: Any, **_: Any) -> Self:
        return parse(cls, obj, code="invalid_request", subject="The body")


class Body(Strict, Model):
    pass
