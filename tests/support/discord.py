"""A fake Discord on loopback, its published schemas, and a user who sends commands."""

import email
import email.policy
import itertools
import json
import socket
import threading
from collections import defaultdict, deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from jsonschema import Draft202012Validator
from nacl.signing import SigningKey

SCHEMAS = Path(__file__).parents[3] / "shared" / "discord" / "openapi-subset.json"
EXECUTE_WEBHOOK = ("/webhooks/{webhook_id}/{webhook_token}", "post")
ANSWER_INTERACTION = ("/interactions/{interaction_id}/{interaction_token}/callback", "post")
REGISTER_COMMANDS = ("/applications/{application_id}/commands", "put")

LOOPBACK = "127.0.0.1"
URL_SECRET = "s3cret-t0ken"
TYPED = "stab Bo, heal Cy, mourn Di"
KEY = SigningKey(b"k" * 32)
SETTINGS = {"webhook_hosts": LOOPBACK, "discord_public_key": KEY.verify_key.encode().hex()}


@cache
def _validator(operation, component):
    document = json.loads(SCHEMAS.read_text())
    body = document["paths"][operation[0]][operation[1]]["requestBody"]
    schema = body["content"]["application/json"]["schema"]
    narrower = [{"$ref": f"#/components/schemas/{component}"}] if component else []
    return Draft202012Validator(
        {"allOf": [schema, *narrower], "components": document["components"]}
    )


def assert_valid(operation, payload):
    if not SCHEMAS.exists():
        pytest.skip("Discord's published schemas are not beside the project.")
    component = "IncomingWebhookRequestPartial" if operation == EXECUTE_WEBHOOK else None
    _validator(operation, component).validate(payload)


@dataclass
class ReceivedRequest:
    path: str
    headers: dict
    body: bytes
    status: int = 0
    method: str = "POST"

    @property
    def parts(self):
        kind = self.headers["content-type"]
        if not kind.startswith("multipart/"):
            return {"payload_json": self.body}
        head = f"Content-Type: {kind}\r\n\r\n".encode()
        form = email.message_from_bytes(head + self.body, policy=email.policy.HTTP)
        return {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in form.iter_parts()
        }

    @property
    def json(self):
        return json.loads(self.parts["payload_json"])

    @property
    def png(self):
        return self.parts.get("files[0]")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = ReceivedRequest(self.path, headers, body, method=self.command)
        discord, channel = self.server.discord, urlsplit(self.path).path.rpartition("/")[2]
        channel = channel.removeprefix(f"{URL_SECRET}-")
        discord.requests[channel].append(request)
        discord.received.append(request)
        self.received = request
        planned = discord.replies[channel]
        reply = planned.popleft() if planned else discord.usually(channel)
        with suppress(OSError):  # Dealer may have hung up.
            if reply := reply(self) if callable(reply) else reply:
                self._answer(request, *(reply if isinstance(reply, tuple) else (reply,)))

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST  # noqa: N815

    def _answer(self, request, status, body=None, headers=None):
        request.status, content = status, json.dumps({} if body is None else body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def server_bind(self):
        """Without the look-up of its own name that the base class makes."""
        self.socket.bind(self.server_address)


class FakeDiscord:
    """A reply is a status, a tuple of status, body and headers, or a function of the handler."""

    def __init__(self, port):
        self.port = port
        self.api = f"http://{LOOPBACK}:{port}/api/v10"
        self.received = []
        self.requests = defaultdict(list)
        self.replies = defaultdict(deque)
        self.usually = lambda channel: 200

    def url(self, channel, origin=f"http://{LOOPBACK}"):
        return f"{origin}:{self.port}/api/webhooks/1/{URL_SECRET}-{channel}"

    def late_replies(self, token):
        """To one interaction, in order: edits of its reply (PATCH) and follow-ups (POST)."""
        return [each for each in self.received if token in each.path.split("/")[5:6]]

    def arrived(self, channel):
        return [each for each in self.requests[channel] if each.status == 200]

    def messages(self, channel, kind=None):
        bodies = [each.json for each in self.arrived(channel)]
        return [body for body in bodies if kind is None or body["type"] == kind]

    def types(self, channel):
        return [body["type"] for body in self.messages(channel)]

    def text(self, channel):
        return "\n".join(each.json["content"] for each in self.arrived(channel))


@contextmanager
def running_fake_discord(tls=None):
    with _Server((LOOPBACK, 0), _Handler) as server:
        server.discord = FakeDiscord(server.socket.getsockname()[1])
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.discord
        finally:
            server.shutdown()


def rate_limited(seconds):
    return 429, {"message": "Too fast", "code": 0, "retry_after": seconds, "global": False}


def resolve_with(world, names):
    """Only the names given resolve, and no real look-up is made."""

    def resolve(name):
        if name not in names:
            raise socket.gaierror
        return names[name]

    world.dealer.messages.guard.resolve = resolve


def add_webhooks(game, discord, *channels, form="json"):
    """Adds a webhook for each channel: `public`, `hosts` or a player's name."""
    added = {}
    for channel in channels:
        audience = channel if channel in ("public", "hosts") else {"player": channel}
        body = {"url": discord.url(channel), "format": form, "audience": audience}
        added[channel] = game.ok("POST", "/webhooks", json=body)
    return added


def deliver(world, seconds=0):
    """Ticks, and waits for the deliveries that the tick began."""
    world.tick(seconds)
    world.dealer.messages.threads.wait()


class DiscordUser:
    _ids = itertools.count(1000)

    def __init__(self, world, user="42"):
        self.world = world
        self.user = user
        self.channel = "7"
        self.replies = []

    def interaction(self, name, **options):
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        return {
            "type": 2,
            "id": str(next(self._ids)),
            "channel_id": self.channel,
            "member": {"user": {"id": self.user, "username": "someone"}},
            "data": {"id": "1", "type": 1, "name": name, "options": given},
        }

    def signed(self, interaction, key=KEY):
        body, timestamp = (
            json.dumps(interaction).encode(),
            f"{self.world.clock.now().timestamp():.0f}",
        )
        signature = key.sign(timestamp.encode() + body).signature.hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}
        return {"data": body, "headers": headers}

    def post(self, signed):
        return self.world.request("POST", "/v1/discord/interactions", **signed)

    def command(self, name, **options):
        """The reply's text, once it is seen to be private and to ping nobody."""
        response = self.post(self.signed(self.interaction(name, **options)))
        assert response.status_code == 200, response.text
        self.replies.append(response.json)
        data = response.json["data"]
        assert response.json["type"] == 4
        assert data["flags"] & 64
        assert data["allowed_mentions"] == {"parse": []}
        assert 0 < len(data["content"]) <= 2000
        return data["content"]

    def confirm(self, reply):
        """Presses the reply's button, and answers with the text that takes its place."""
        ((button,),) = (row["components"] for row in reply["data"]["components"])
        press = {"type": 3, "data": {"component_type": 2, "custom_id": button["custom_id"]}}
        self.replies.append(answer := self.post(self.signed(self.interaction("") | press)).json)
        assert (answer["type"], answer["data"]["components"]) == (7, [])
        return answer["data"]["content"]

    def link(self, game, player):
        return self.command("link", code=game.ok("POST", "/discord/codes", player)["code"])


@pytest.fixture
def discord():
    with running_fake_discord() as running:
        yield running


_trust = cache(httpx.create_ssl_context)
"""Every world would otherwise read all the root certificates again."""


@pytest.fixture
def world(new_world, discord):
    """One that may reach the fake Discord, and in which no name resolves."""
    made = new_world(**SETTINGS, discord_api=discord.api)
    resolve_with(made, {})
    made.dealer.messages.transport.trust = made.dealer.messages.discord.transport.trust = _trust()
    yield made
    made.dealer.messages.threads.wait()
