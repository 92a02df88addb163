"""The files that a browser can save."""

from flask import Response

from api.http.context import dealer
from api.web.hall import SEASON_HOST, hall
from api.web.room import AS_HOST, INSIDERS, room
from api.web.site import site
from domain.model import Model


@site.get(f"{AS_HOST}/export")
def export_game() -> Response:
    visitor = room().visitor
    return _document(dealer().archives.export(visitor), f"game-{visitor.game_id}.json")


@site.get(f"{INSIDERS}/proof")
def download_proof() -> Response:
    visitor = room().visitor
    return _document(dealer().archives.proof(visitor), f"proof-{visitor.game_id}.json")


@site.get(f"{SEASON_HOST}/export")
def export_season() -> Response:
    here = hall()
    return _document(
        dealer().seasons.archives.export(here.caller, here.id), f"season-{here.id}.json"
    )


def _document(document: Model, name: str) -> Response:
    return _file(document.model_dump_json().encode(), "application/json", name)


def _file(content: bytes, media_type: str, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, content_type=media_type, headers=saved_as)
