"""Discord's servers, behind the fake Discord: permissions, limits, rate limits and failures."""

import itertools
import re
import threading
from collections import defaultdict
from urllib.parse import urlsplit

import pytest

from tests.support.discord import DiscordUser, deliver
from tests.support.seasons import SeasonClient

APPLICATION, BOT, BOT_TOKEN = "123", "124", "the-bots-secret-token"
BOT_SETTINGS = {"discord_application_id": APPLICATION, "discord_bot_token": BOT_TOKEN}
ADMINISTRATOR, MANAGE_CHANNELS, MANAGE_SERVER, VIEW = 0x8, 0x10, 0x20, 0x400
MANAGE_ROLES, MANAGE_WEBHOOKS, EVERYTHING = 0x1000_0000, 0x2000_0000, 2**53 - 1
OWNER, HOST_USER = "10", "11"
THIRTEEN = [
    *("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"),
    *("Hal", "Ivy", "Jo", "Kit", "Lu", "Max"),
]
_ids = itertools.count(5000)


class Refused(Exception):
    """Its arguments are a status, Discord's code, a message and perhaps a field's errors."""


class Server:
    """Here @everyone may only view channels, so the bot has no more than its invitation gives."""

    def __init__(self):
        self.id = str(next(_ids))
        self.roles = {self.id: VIEW}
        self.members = {OWNER: []}
        self.channels, self.webhooks = {}, {}
        self.posts = defaultdict(list)
        self.ever_read = defaultdict(set)

    def join(self, user, permissions=0):
        self.roles[role := str(next(_ids))] = permissions
        self.members[user] = [role]

    def invite(self, url):
        self.join(BOT, int(re.search(r"permissions=(\d+)", url)[1]))

    def permissions(self, user, channel=None):
        if user not in self.members:
            return 0
        roles, granted = self.members[user], self.roles[self.id]
        for role in roles:
            granted |= self.roles[role]
        if user == OWNER or granted & ADMINISTRATOR:
            return EVERYTHING
        overwrites = channel["permission_overwrites"] if channel else []
        for kind, holders in ((0, [self.id]), (0, roles), (1, [user])):
            applying = [o for o in overwrites if o["type"] == kind and o["id"] in holders]
            for each in applying:
                granted &= ~int(each["deny"])
            for each in applying:
                granted |= int(each["allow"])
        return granted if granted & VIEW or not channel else 0

    def channel(self, name):
        [found] = [each for each in self.channels.values() if each["name"] == name]
        return found

    def readers(self, name):
        """But for the owner and the bot."""
        return self.readers_of(self.channel(name))

    def readers_of(self, channel):
        return {user for user in self.members if self.permissions(user, channel)} - {OWNER, BOT}

    def messages(self, name):
        return self.posts[self.channel(name)["id"]]

    def let_into_category(self, name, role):
        """A channel whose permissions are the same as its category's changes with it."""
        category, key = self.channel(name), lambda overwrite: overwrite["id"]
        before = sorted(category["permission_overwrites"], key=key)
        for each in self.channels.values():
            is_synced = sorted(each["permission_overwrites"], key=key) == before
            if is_synced and category["id"] in (each["id"], each["parent_id"]):
                added = {"id": role, "type": 0, "allow": str(VIEW), "deny": "0"}
                each["permission_overwrites"] = [*before, added]

    def delete(self, name):
        del self.channels[gone := self.channel(name)["id"]]
        self.webhooks = {k: w for k, w in self.webhooks.items() if w["channel_id"] != gone}

    def add_channel(self, name, type=0, parent_id=None, permission_overwrites=(), topic=None):
        if not 0 < len(name) <= 100:
            raise _bad_field("name", "Must be between 1 and 100 in length.")
        if len(topic or "") > 1024:
            raise _bad_field("topic", "Must be 1024 or fewer in length.")
        if parent_id and sum(c["parent_id"] == parent_id for c in self.channels.values()) >= 50:
            raise _bad_field("parent_id", "Maximum number of channels in category reached (50)")
        if len(self.channels) >= 500:
            raise Refused(400, 30013, "Maximum number of guild channels reached (500)")
        made = {"id": str(next(_ids)), "type": type, "parent_id": parent_id, "topic": topic}
        made |= {"name": _rewritten(name, type), "permission_overwrites": [*permission_overwrites]}
        self.channels[made["id"]] = made
        return made

    def require(self, needed, channel=None, *overwrites):
        granted = self.permissions(BOT, channel)
        if BOT not in self.members or (channel and not granted):
            raise Refused(403, 50001, "Missing Access")
        for each in overwrites:
            needed |= int(each["allow"]) | int(each["deny"])
            if (int(each["allow"]) | int(each["deny"])) & MANAGE_ROLES:
                needed |= ADMINISTRATOR
        if needed & ~granted:
            raise Refused(403, 50013, "Missing Permissions")


def _rewritten(name, kind):
    return name if kind == 4 else re.sub(r"[^\w-]", "", name.lower().replace(" ", "-")) or "_"


def _bad_field(field, message):
    return Refused(400, 50035, "Invalid Form Body", {field: {"_errors": [{"message": message}]}})


class Servers:
    """Answers the bot. Each route of each server or channel takes five calls in five seconds,
    and a channel two new names in ten minutes.

    `interfere` is asked about each of the bot's calls. It may answer with a reply to give in its
    place, or with "lose" to act and then hang up.
    """

    def __init__(self, world, discord):
        self.world, self.discord = world, discord
        self.all, self.calls, self.commands = {}, [], None
        self.interfere = lambda method, path: None
        self.slept, self._windows, self._lock = 0, {}, threading.RLock()
        discord.usually = lambda _: self._answer
        self.attach(world)

    def attach(self, world):
        """Its client waits for rate limits without any real time passing."""
        client = world.dealer.messages.discord
        client.now, client.sleep = self.now, self.sleep

    def now(self):
        return self.world.clock.now().timestamp() + self.slept

    def sleep(self, seconds):
        self.slept += seconds

    def new(self):
        server = Server()
        server.join(HOST_USER, MANAGE_SERVER)
        self.all[server.id] = server
        return server

    def _answer(self, handler):
        request = handler.received
        method, path = request.method, urlsplit(request.path).path.removeprefix("/api/v10")
        if not re.match(r"/(guilds|channels|users|applications)/", path):
            assert "authorization" not in request.headers
            return self._post(request, path)
        if request.headers.get("authorization") != f"Bot {BOT_TOKEN}":
            return 401, {"code": 0, "message": "401: Unauthorized"}
        self.calls.append((method, path))
        if (instead := self.interfere(method, path)) not in (None, "lose"):
            return instead
        with self._lock:
            left, wait = self._count(method, path)
            headers = {"X-RateLimit-Remaining": max(left, 0), "X-RateLimit-Reset-After": wait}
            if left < 0:
                return 429, {"message": "Slow down", "retry_after": wait, "global": False}, headers
            try:
                body = self._act(method, path, request.json if request.body else None)
            except Refused as refused:
                status, *said = refused.args
                return status, dict(zip(("code", "message", "errors"), said, strict=False)), headers
            for server in self.all.values():
                for key, channel in server.channels.items():
                    if method != "GET" and (key in path or channel is body):
                        server.ever_read[key] |= server.readers_of(channel)
        return None if instead == "lose" else (204 if body is None else 200, body, headers)

    def _count(self, method, path):
        route = (method, *path.split("/")[1:4])
        ends, left = self._windows.get(route, (0, 0))
        if ends <= self.now():
            seconds, left = (600, 2) if method == "PATCH" else (5, 5)
            ends = self.now() + seconds
        self._windows[route] = ends, left - 1
        return left - 1, ends - self.now()

    def _post(self, request, path):
        webhook = path.split("/")[2]
        if not path.startswith("/webhooks/") or webhook == APPLICATION:
            return 200
        for server in self.all.values():
            if (found := server.webhooks.get(webhook)) and path.endswith(found["token"]):
                server.posts[found["channel_id"]].append(request.json)
                return 200
        return 404, {"code": 10015, "message": "Unknown Webhook"}

    def _act(self, method, path, body):
        match method, *path.split("/")[1:]:
            case "GET", "users", "@me":
                return {"id": BOT}
            case "PUT", "applications", application, "commands" if application == APPLICATION:
                self.commands = body
                return body
            case _, "guilds", guild, *rest:
                if guild not in self.all or BOT not in self.all[guild].members:
                    raise Refused(404, 10004, "Unknown Guild")
                return _in_server(self.all[guild], (method, *rest), body)
            case _, "channels", channel, *rest:
                for server in self.all.values():
                    if channel in server.channels:
                        return _in_channel(server, server.channels[channel], (method, *rest), body)
                raise Refused(404, 10003, "Unknown Channel")
        raise Refused(404, 0, "404: Not Found")


def _in_server(server, route, body):
    match route:
        case ("GET",):
            roles = [{"id": key, "permissions": str(each)} for key, each in server.roles.items()]
            return {"id": server.id, "name": "The Garnet Room", "owner_id": OWNER, "roles": roles}
        case "GET", "members", user:
            if user not in server.members:
                raise Refused(404, 10007, "Unknown Member")
            return {"user": {"id": user}, "roles": server.members[user]}
        case "GET", "channels":
            return [each for each in server.channels.values() if server.permissions(BOT, each)]
        case "POST", "channels":
            server.require(MANAGE_CHANNELS, None, *body.get("permission_overwrites", ()))
            return server.add_channel(**body)
        case "GET", "webhooks":
            server.require(MANAGE_WEBHOOKS)
            return list(server.webhooks.values())
    raise Refused(405, 0, "405: Method Not Allowed")


def _in_channel(server, channel, route, body):
    match route:
        case ("GET",):
            server.require(VIEW, channel)
            return channel
        case ("PATCH",):
            server.require(MANAGE_CHANNELS, channel)
            channel["name"] = _rewritten(body["name"], channel["type"])
            return channel
        case "PUT" | "DELETE", "permissions", holder:
            given = [body | {"id": holder}] if body else []
            server.require(MANAGE_ROLES, channel, *given)
            server.require(0, server.channels.get(channel["parent_id"]), *given)
            if body and holder not in (server.members if body["type"] else server.roles):
                raise Refused(404, 10009, "Unknown Overwrite")
            others = [each for each in channel["permission_overwrites"] if each["id"] != holder]
            channel["permission_overwrites"] = others + given
            return None
        case "POST", "webhooks":
            server.require(MANAGE_WEBHOOKS, channel)
            if re.search("clyde|discord", body["name"], re.IGNORECASE) or len(body["name"]) > 80:
                raise _bad_field("name", "That is not a valid name for a webhook.")
            made = {"id": (key := str(next(_ids))), "token": f"hook-{key}", **body}
            server.webhooks[key] = made | {
                "channel_id": channel["id"],
                "application_id": APPLICATION,
            }
            return server.webhooks[key]
    raise Refused(405, 0, "405: Method Not Allowed")


class Member(DiscordUser):
    """A user whose commands come from a server, with the permissions that they have there."""

    def __init__(self, world, server, user=HOST_USER):
        super().__init__(world, user)
        self.server = server

    def interaction(self, name, **options):
        asked = super().interaction(name, **options) | {"guild_id": self.server.id}
        asked["member"]["permissions"] = str(self.server.permissions(self.user))
        return asked


def settle(world, seconds=0):
    """Ticks, waits for the runs that it began, and delivers what they posted."""
    deliver(world, seconds)
    world.dealer.channels.threads.wait()
    deliver(world)
    world.dealer.channels.threads.wait()


def status(scope):
    return scope.get("/discord/channels")["status"]


def link_players(scope, server, players):
    """Each joins the server and uses /link. Answers with their Discord ids."""
    users = {player: str(next(_ids)) for player in players}
    for player, user in users.items():
        server.join(user)
        Member(scope.world, server, user).link(scope, player)
    return users


def ask_for_channels(scope, server):
    """As a host does: asks Dealer, follows the invitation, and uses /setup."""
    started = scope.ok("POST", "/discord/channels")
    server.invite(started["invite_url"])
    return Member(scope.world, server).command("setup", code=started["code"])


@pytest.fixture
def servers(world, discord):
    """Gives the `world` of tests.support.discord a bot. Ask for it before making a game."""
    before = world.dealer.messages
    world.restart(**BOT_SETTINGS)
    after = world.dealer.messages
    after.transport.trust = after.discord.transport.trust = before.transport.trust
    yield Servers(world, discord)
    world.dealer.channels.threads.wait()


@pytest.fixture
def season_in_discord(world, servers):
    """A season of 13, its server, and each player's Discord id. Ada's channel is "ada"."""
    season, server = SeasonClient(world, THIRTEEN, garnets=3), servers.new()
    users = link_players(season, server, THIRTEEN)
    ask_for_channels(season, server)
    settle(world)
    return season, server, users
