"""Whether the server is up and ready, and how it is doing."""

from datetime import timedelta

from flask import Response

from api.http.context import dealer, metrics
from api.http.routing import Routes, Who
from domain.model import Model
from infrastructure.metrics import MEDIA_TYPE
from infrastructure.storage.readiness import try_a_write

routes = Routes("Operating", "")

OVERDUE = timedelta(seconds=2)


class Health(Model):
    status: str


@routes.get("/healthz", Who.ANYONE, Health)
def read_health() -> Health:
    """Answers once the server is ready, and asks nothing of the database"""
    return Health(status="ok")


@routes.get("/readyz", Who.ANYONE, Health)
def read_readiness() -> Health:
    """Answers 503 while commands cannot get through to the database"""
    try_a_write(dealer().database, dealer().clock.now())
    return Health(status="ready")


@routes.get("/metrics", Who.ADMINISTRATOR, "text/plain")
def read_metrics() -> Response:
    """Metrics for Prometheus, summed over this server's workers"""
    index = dealer().index
    overdue = len(index.due(dealer().clock.now() - OVERDUE))
    return Response(metrics().render(games=index.count(), overdue=overdue), content_type=MEDIA_TYPE)
