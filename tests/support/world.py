"""A server in this process, with a clock and ids that the test controls."""

import itertools
import os
import secrets
import socket
from datetime import UTC, datetime, timedelta

import httpx
import sqlalchemy as sa

from api.wiring import Dealer
from infrastructure.settings import Settings
from infrastructure.storage.schema import migrate
from tests.support.scripts import RULES
from tests.support.shared_app import app_for

ADMIN = "admin-token-for-tests"
HOST, PUBLIC = object(), object()
NO_DISCORD = {"DEALER_DISCORD_API": "nowhere"}
"""In place of the live service's address, for every test and each process that it starts."""
os.environ.update(NO_DISCORD)


class FakeClock:
    def __init__(self):
        self.time = datetime(2030, 1, 1, 12, tzinfo=UTC)

    def now(self):
        return self.time

    def advance(self, seconds):
        self.time += timedelta(seconds=seconds)


class CountedIds:
    """Ids repeat from world to world. Secrets stay random, as salts must."""

    def __init__(self):
        self.count = itertools.count(1)

    def id(self):
        return f"id{next(self.count):06}"

    def secret(self):
        return secrets.token_hex(24)


def no_such_name(name):
    """No test looks up a real name."""
    raise socket.gaierror


def no_answer(*_):
    """Nor does one call a world's public address."""
    raise httpx.ConnectError("")


def _never_wait_for_the_disk(connection, _):
    """A world does not crash. Durability is tested on real servers."""
    connection.execute("PRAGMA synchronous=OFF")


class _CompiledOnce(dict):
    """SQLAlchemy keeps compiled SQL by engine, and every world has a new engine."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


_COMPILED = _CompiledOnce()


class World:
    def __init__(
        self, database, *, rules=RULES, clock=None, entropy=None, migrated=False, **settings
    ):
        self.database_url = database
        self.clock = clock or FakeClock()
        self.entropy = entropy or CountedIds()
        self.settings = {"rate_limit": "off", "daily_backups": "off"} | settings
        self.dealer = Dealer(
            Settings(database=database, **self.settings),
            clock=self.clock,
            entropy=self.entropy,
            rules=rules,
        )
        self.dealer.messages.guard.resolve = no_such_name
        self.dealer.messages.deferring.seconds = 60  # However slow the machine, none is deferred.
        self.dealer.doctor.probe = no_answer
        self.dealer.database.engine.update_execution_options(compiled_cache=_COMPILED)
        if self.dealer.database.is_sqlite:
            sa.event.listen(self.dealer.database.engine, "connect", _never_wait_for_the_disk)
        if not migrated:
            migrate(self.dealer.database)
        self.dealer.access.install_administrator(ADMIN)
        self.app = app_for(self.dealer)

    def restart(self, **changes):
        """The same database and clock under a new process's worth of objects."""
        self.close()
        kept = {"clock": self.clock, "entropy": self.entropy, "rules": self.dealer.rules}
        self.__init__(self.database_url, **(kept | self.settings | changes))

    def close(self):
        self.dealer.database.close()

    def request(self, method, path, token=None, *, headers=None, **kwargs):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        return self.app.test_client().open(path, method=method, headers=headers, **kwargs)

    def ok(self, method, path, token=None, **kwargs):
        response = self.request(method, path, token, **kwargs)
        assert response.status_code in (200, 201), response.text
        return response.json if response.is_json else response.text

    def create(self, script, token=ADMIN, **more):
        created = self.ok("POST", "/v1/games", token, json=script | more)
        tokens = {seat: each["token"] for seat, each in created["seats"].items()}
        return GameClient(self, created["id"], tokens, token)

    def new_host(self, name):
        return self.ok("POST", "/v1/hosts", ADMIN, json={"name": name})["token"]

    def tick(self, seconds=0):
        """Moves the clock on, and does once all that a server does by itself."""
        self.clock.advance(seconds)
        for task in self.dealer.tasks:
            task.run()


class GameClient:
    """One game over HTTP. `who` is HOST, PUBLIC or a player's name."""

    def __init__(self, world, game_id, tokens, host_token=ADMIN):
        self.world = world
        self.id = game_id
        self.tokens = tokens | {HOST: host_token, PUBLIC: None}
        self.players = list(tokens)
        self.path = f"/v1/games/{game_id}"

    def request(self, method, path="", who=HOST, **kwargs):
        return self.world.request(method, self.path + path, self.tokens[who], **kwargs)

    def ok(self, method, path="", who=HOST, **kwargs):
        return self.world.ok(method, self.path + path, self.tokens[who], **kwargs)

    def get(self, path="", who=HOST):
        return self.ok("GET", path, who)

    def view(self, who=HOST):
        return self.get("", who)

    @property
    def phase(self):
        return (self.view()["phase"] or {}).get("id")

    def send(self, player, move, phase=None):
        path = f"/phases/{phase or self.phase}/submission"
        return self.request("PUT", path, player, json={"move": move})

    def act(self, player, text):
        return self.ok("POST", f"/phases/{self.phase}/actions", player, json={"text": text})

    def close(self, decision=None):
        return self.ok("POST", f"/phases/{self.phase}/close", json={"host": decision or {}})

    def play(self, phases):
        """Sends a script's phases move by move, and answers with who was refused in each."""
        refused = {}
        for phase in phases:
            name = phase["phase"]
            sent = {p: self.send(p, move, name) for p, move in phase.get("moves", {}).items()}
            assert {response.status_code for response in sent.values()} <= {200, 422}
            refused[name] = [p for p, response in sent.items() if response.status_code == 422]
            if self.phase == name:
                self.close(phase.get("host"))
        return refused

    def preview(self, **ruling):
        return self.ok("POST", "/rulings/preview", json=ruling)

    def try_rule(self, **ruling):
        return self.request("POST", "/rulings", json={"reason": "A slip"} | ruling)

    def rule(self, **ruling):
        return self.ok("POST", "/rulings", json={"reason": "A slip"} | ruling)

    def rule_with_defaults(self, **ruling):
        settle = [
            {key: each.get(key) for key in ("phase", "player", "action")} | {"choice": "default"}
            for each in self.preview(**ruling)["broken_moves"]
        ]
        return self.rule(**ruling, settle=settle)

    def report(self, revision=None):
        return self.get("/report" + (f"?revision={revision}" if revision else ""))

    def log(self):
        return self.get("/export")["events"]


def refusal(response, status, code=None):
    """Checks that the response is that problem document, and returns its detail."""
    assert response.status_code == status, response.text
    assert response.mimetype == "application/problem+json"
    assert code is None or response.json["code"] == code, response.text
    return response.json["detail"]
