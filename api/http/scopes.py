"""Declares once a route that a game and a season both have."""

import functools
from collections.abc import Callable
from typing import Any

from api.http.routing import View


def of_game_and_season(method: Callable[..., Any], path: str, *rest: Any) -> Callable[[View], View]:
    """`scope` in the view's name becomes `game` and `season`, for the two operations' ids."""

    def declare(view: View) -> View:
        for scope in ("game", "season"):
            twin = functools.wraps(view)(lambda **parts: view(**parts))
            twin.__name__ = view.__name__.replace("scope", scope)
            method(f"/{scope}s/<{scope}_id>{path}", *rest)(twin)
        return view

    return declare
