"""Whether the server is up."""

from api.http.routing import Routes, Who
from domain.model import Model

routes = Routes("Operating", "")


class Health(Model):
    status: str


@routes.get("/healthz", Who.ANYONE, Health)
def read_health() -> Health:
    """Answers once the server is ready"""
    return Health(status="ok")
