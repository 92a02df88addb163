"""A game's or a season's webhooks."""

from flask import g, request
from pydantic import BaseModel

from api.http.bodies import Strict
from api.http.context import dealer, scope
from api.http.routing import Routes, Who
from api.http.scopes import of_game_and_season
from application.messages.webhooks import AddedWebhook, NewWebhook, WebhookView
from domain.model import Model

routes = Routes("Webhooks")


class WebhookPath(BaseModel):
    webhook_id: str


class WebhookBody(Strict, NewWebhook):
    pass


class WebhookList(Model):
    webhooks: list[WebhookView]


@routes.blueprint.before_request
def _check_address() -> None:
    """Here, because with an Idempotency-Key the view runs in a transaction."""
    if request.method == "POST" and "webhook_id" not in (request.view_args or {}):
        scope()
        new = WebhookBody.model_validate(request.get_json())
        g.checked = dealer().messages.webhooks.check(new)


@of_game_and_season(routes.post, "/webhooks", Who.HOST, AddedWebhook, 201)
def add_scope_webhook(body: WebhookBody) -> AddedWebhook:
    """Send one audience's messages to a URL. A season's webhook gets those of its games too"""
    return dealer().messages.webhooks.add(scope(), g.checked)


@of_game_and_season(routes.get, "/webhooks", Who.HOST, WebhookList)
def list_scope_webhooks() -> WebhookList:
    """The webhooks, with their URLs masked"""
    return WebhookList(webhooks=dealer().messages.webhooks.all(scope()))


@of_game_and_season(routes.get, "/webhooks/failures", Who.HOST, WebhookList)
def list_failing_scope_webhooks() -> WebhookList:
    """The webhooks that have a message stuck"""
    return WebhookList(webhooks=dealer().messages.webhooks.failing(scope()))


@of_game_and_season(routes.post, "/webhooks/<webhook_id>/retry", Who.HOST, WebhookView)
def retry_scope_webhook(path: WebhookPath) -> WebhookView:
    """Try the stuck message again now"""
    return dealer().messages.webhooks.retry(scope(), path.webhook_id)


@of_game_and_season(routes.post, "/webhooks/<webhook_id>/skip", Who.HOST, WebhookView)
def skip_scope_message(path: WebhookPath) -> WebhookView:
    """Give up the stuck message, and send those behind it"""
    return dealer().messages.webhooks.skip(scope(), path.webhook_id)


@of_game_and_season(routes.delete, "/webhooks/<webhook_id>", Who.HOST, WebhookList)
def remove_scope_webhook(path: WebhookPath) -> WebhookList:
    """Remove a webhook, with its undelivered messages"""
    dealer().messages.webhooks.remove(scope(), path.webhook_id)
    return list_scope_webhooks()
