import mimetypes
import re
from pathlib import Path

from api.web.site import site

RIGHT = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "png": "image/png"}


def test_a_files_type_does_not_come_from_the_system(world, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    docs = re.findall(r'(?:src|href)="([^"]+)"', world.ok("GET", "/openapi/swagger"))
    paths = [f"/static/{each.name}" for each in Path(site.static_folder).iterdir()]
    assert any(each.endswith(".js") for each in docs)
    for path in (*paths, *(f"/openapi/{each}" for each in docs)):
        with world.request("GET", path) as response:
            assert response.mimetype == RIGHT[path.rpartition(".")[2]], path
