"""The pages."""

from flask import Flask


def register_pages(app: Flask) -> None:
    app.jinja_env.trim_blocks = True
