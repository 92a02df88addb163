"""The Flask application."""

import importlib
import pkgutil
import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from flask import Flask, Response, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from flask_openapi import OpenAPI
from werkzeug.middleware.proxy_fix import ProxyFix

from api.http import problems, routes
from api.http.bodies import MAX_BODY_BYTES, JsonRequest
from api.http.protection import protected
from api.http.rate_limits import limit_rates
from api.http.request_log import log_requests
from api.http.routing import JSON, Routes, admit
from api.web import register_pages
from api.wiring import Dealer
from application.slow_work import Tries
from infrastructure.metrics import Metrics

_describing = threading.Lock()
"""Or requests that came together would each work the description out."""


class _App(OpenAPI):
    def dispatch_request(self) -> ResponseReturnValue:
        """Each try begins as the request arrived."""
        if request.environ.get("CONTENT_LENGTH"):
            _ = request.stream  # Refuses a body that is not whole, even if the route takes none.
        kept, dispatch, tries = vars(g), super().dispatch_request, count()
        arrived = dict(kept)

        def afresh() -> ResponseReturnValue:
            if next(tries):
                kept.clear()
                kept.update(arrived)
                for _, file in request.files.items(multi=True):
                    file.seek(0)
            return dispatch()

        return Tries(self.extensions["dealer"].database).until_done(afresh)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is a coroutine, and Flask would inspect every hook on every request."""
        return func


def route_groups() -> list[Routes]:
    found = pkgutil.walk_packages(routes.__path__, f"{routes.__name__}.")
    return [importlib.import_module(each.name).routes for each in found if not each.ispkg]


def _description() -> Response:
    """Imported and worked out when first asked for, as that is too slow for every start."""
    from api.http.description import describe

    rules = current_app.extensions["dealer"].rules
    with _describing:
        return Response(describe(tuple(route_groups()), rules), content_type=JSON)


def create_app(dealer: Dealer) -> Flask:
    app = _App(
        __name__,
        static_folder=None,
        validation_error_callback=problems.invalid_parameters,
    )
    app.request_class = JsonRequest
    app.extensions.update(dealer=dealer, metrics=Metrics())
    app.wsgi_app = protected(app.wsgi_app)  # type: ignore[assignment]
    if proxies := dealer.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies)  # type: ignore[method-assign]
    # Without a validator's address, the docs page asks nothing of another site.
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, SWAGGER_CONFIG={"validatorUrl": None})
    log_requests(app, dealer.entropy, app.extensions["metrics"])
    if dealer.settings.rate_limit == "on":
        limit_rates(app)

    @app.before_request
    def admit_to_route() -> None:
        if who := getattr(app.view_functions.get(request.endpoint or ""), "who", None):
            admit(who)

    app.register_error_handler(Exception, problems.as_problem)
    for group in route_groups():
        app.register_api(group.blueprint)
    register_pages(app)
    app.add_url_rule("/docs", "docs", lambda: redirect("/openapi/swagger"))
    app.add_url_rule("/openapi.json", "description", _description)
    app.view_functions["openapi.doc_url"] = app.view_functions["description"]
    return app
