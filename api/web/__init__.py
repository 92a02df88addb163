"""The pages: Jinja templates over the same use cases and views as the API."""

import importlib
import pkgutil

from flask import Flask

from api.web import pages
from api.web.site import site


def register_pages(app: Flask) -> None:
    for found in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(found.name)
    app.register_blueprint(site)
