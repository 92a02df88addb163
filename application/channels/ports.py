"""What setting up channels keeps, and what it needs from Discord."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol, TypeAlias

from pydantic import BaseModel

from application.channels.permissions import Overwrite

Kind: TypeAlias = Literal["game", "season"]
ChannelState: TypeAlias = Literal[
    "waiting", "ready", "not_linked", "not_in_server", "pasted", "locked_out"
]


class Made(BaseModel):
    """A channel or a category. It is recorded before Discord is asked, as a reply can be lost."""

    name: str
    """As it was asked for. Discord rewrites names, and a host may change them."""
    mark: str
    """In a channel's topic, to find it by until its id is known."""
    id: str | None = None
    readers: list[str] = []
    """Everyone whom Dealer may have let in, and has not shut out since."""


class Finding(BaseModel):
    state: ChannelState = "waiting"
    reads_every_channel: bool = False


class Setup(BaseModel):
    """One game's or season's. Channels are keyed by their reader, such as `seat:Ada`."""

    scope: str
    kind: Kind
    guild: str | None = None
    """Discord's word for a server. Set only when someone who manages it has said so there."""
    guild_name: str | None = None
    made: dict[str, dict[str, Made]] = {}
    """By server."""
    findings: dict[str, Finding] = {}

    request: int = 0
    plan: str = ""
    """The digest of the plan that the request is for."""
    done: list[str] = []
    due_at: datetime | None = None
    attempts: int = 0
    fault: str | None = None
    lease: str | None = None
    leased_until: datetime | None = None


@dataclass(frozen=True)
class HostLink:
    """A host's tie to Discord in one game or season. It holds only while its token does."""

    scope: str
    host_id: str
    token_hash: str
    code_hash: str | None = None
    code_expires_at: datetime | None = None
    user_id: str | None = None


class SetupStore(Protocol):
    def get(self, scope: str) -> Setup | None: ...

    def put(self, setup: Setup) -> None: ...

    def all(self) -> list[Setup]: ...

    def due(self, now: datetime) -> list[str]: ...

    def players(self, scope: str) -> dict[str, tuple[str, str]]:
        """By seat, the user and the token's hash of each link that holds."""

    def hosts(self, scope: str) -> list[HostLink]:
        """Those that hold, of those who host it now."""

    def host_with_code(self, code_hash: str) -> HostLink | None: ...

    def put_host(self, link: HostLink) -> None: ...

    def forget_hosts(self, scope: str) -> None: ...


class Role(BaseModel):
    id: str
    permissions: int


class Guild(BaseModel):
    id: str
    name: str
    owner_id: str
    roles: list[Role]


class Channel(BaseModel):
    id: str
    type: int
    name: str | None = None
    topic: str | None = None
    parent_id: str | None = None
    permission_overwrites: list[Overwrite] = []


@dataclass(frozen=True)
class OwnWebhook:
    channel: str
    url: str = field(repr=False)


class DiscordBot(Protocol):
    """Any call may raise one of `discord_errors`."""

    def user_id(self) -> str: ...

    def guild(self, guild: str) -> Guild: ...

    def roles_of(self, guild: str, user: str) -> list[str] | None:
        """None if they are not in the server."""

    def channels(self, guild: str) -> list[Channel]:
        """Those that the bot may view."""

    def channel(self, channel: str) -> Channel | None:
        """None if it has been deleted. Raises `NoAccess` if it is only hidden from the bot."""

    def make_category(self, guild: str, name: str, overwrites: Sequence[Overwrite]) -> Channel: ...

    def make_channel(
        self, guild: str, name: str, overwrites: Sequence[Overwrite], topic: str, parent: str
    ) -> Channel | None:
        """None if the category is full."""

    def rename(self, channel: str, name: str) -> None: ...

    def set_overwrite(self, channel: str, overwrite: Overwrite) -> None: ...

    def drop_overwrite(self, channel: str, holder: str) -> None: ...

    def webhooks(self, guild: str) -> list[OwnWebhook]: ...

    def make_webhook(self, channel: str) -> OwnWebhook: ...
