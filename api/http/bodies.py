"""How a request's body is read: as JSON whatever its content type, and strictly."""

from typing import Any, Self

from flask import Request
from pydantic import BaseModel

from application.json_text import read_json
from domain.errors import Invalid
from domain.model import Model
from domain.parsing import parse


class JsonRequest(Request):
    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        """Never silent: the library would pass a malformed body on as a missing one."""
        raw = self.get_data()
        body = read_json(raw) if raw.strip() else {}
        if not isinstance(body, dict):
            raise Invalid("invalid_request", "The body should be a JSON object.")
        return body


class Strict(BaseModel):
    """The routing library validates laxly, and would take `true` or `"1"` for 1."""

    @classmethod
    def model_validate(cls, obj: Any, **_: Any) -> Self:
        return parse(cls, obj, code="invalid_request", subject="The body")


class Body(Strict, Model):
    pass
