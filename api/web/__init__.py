"""The pages: Jinja templates over the same use cases and views as the API."""

import importlib
import pkgutil

from flask import Flask

from api.web.site import site
from api.web.static_files import type_static_files


def register_pages(app: Flask) -> None:
    for found in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(found.name)
    app.register_blueprint(site)
    type_static_files(app)
    for rule in app.url_map.iter_rules():
        is_posted = rule.endpoint.startswith(f"{site.name}.") and "POST" in (rule.methods or ())
        if is_posted and "rests_on" not in vars(app.view_functions[rule.endpoint]):
            raise TypeError(f"{rule.endpoint} takes a form, so declare it with @action")
