"""Reads a request from Discord, once its signature and its age have been checked."""

from datetime import datetime, timedelta
from typing import Annotated

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey
from pydantic import BaseModel, Field

from api.discord.replies import draft_in
from application.json_text import read_json
from domain.errors import Conflict, NotFound, Unauthenticated
from domain.parsing import parse

PING, COMMAND, COMPONENT, BOX = 1, 2, 3, 5
FRESH_FOR = timedelta(minutes=5)
"""How far a request's signed time may be from this server's, either way."""

Snowflake = Annotated[str, Field(pattern=r"^[0-9]{1,24}$")]


class User(BaseModel):
    id: Snowflake


class Member(BaseModel):
    user: User
    permissions: str = Field(default="0", pattern=r"^[0-9]{1,100}$")


class Option(BaseModel):
    name: str
    value: str | int | None = None


class TextInput(BaseModel):
    value: str = ""


class Labelled(BaseModel):
    component: TextInput | None = None


class Embed(BaseModel):
    description: str = ""


class Message(BaseModel):
    flags: int = 0
    content: str = ""
    embeds: list[Embed] = []


class Invocation(BaseModel):
    name: str = ""
    options: list[Option] = []
    custom_id: str = Field(default="", pattern=r"^[ -~]{0,100}$")
    """Of the button, the menu or the box."""
    values: list[str] = []
    components: list[Labelled] = []


class Interaction(BaseModel):
    """The few fields that Dealer reads. In a server the sender is a `member`, else a `user`."""

    type: int
    id: Snowflake | None = None
    application_id: Snowflake | None = None
    token: str = Field(default="", repr=False)
    """With it, anyone can edit the reply."""
    guild_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    member: Member | None = None
    user: User | None = None
    data: Invocation = Invocation()
    message: Message | None = None
    """The one that was pressed."""

    @property
    def sender(self) -> User | None:
        return self.member.user if self.member else self.user

    @property
    def options(self) -> dict[str, str]:
        return {each.name: str(each.value) for each in self.data.options if each.value is not None}

    @property
    def text(self) -> str:
        """The move as typed: in a box, after `/submit`, or in the pressed message's draft."""
        if self.type == BOX:
            return "".join(each.component.value for each in self.data.components if each.component)
        if self.message and self.message.embeds:
            return draft_in(self.message.embeds[0].description)
        return self.options.get("move", "")


def verified(
    public_key: str | None, signature: str, timestamp: str, body: bytes, now: datetime
) -> Interaction:
    key = _key(public_key)
    try:
        key.verify(timestamp.encode() + body, bytes.fromhex(signature))
        age = now.timestamp() - int(timestamp)
    except (BadSignatureError, ValueError, OverflowError):
        raise Unauthenticated("bad_signature", "That request is not signed by Discord.") from None
    if abs(age) > FRESH_FOR.total_seconds():
        detail = "That request is too old, or this server's clock is wrong."
        raise Unauthenticated("stale_interaction", detail)
    return parse(Interaction, read_json(body), code="invalid_request", subject="The interaction")


def _key(public_key: str | None) -> VerifyKey:
    if public_key is None:
        raise NotFound("discord_not_set_up", "Set DEALER_DISCORD_PUBLIC_KEY to take commands.")
    try:
        return VerifyKey(bytes.fromhex(public_key))
    except ValueError:
        detail = "DEALER_DISCORD_PUBLIC_KEY should be the application's 64-character public key."
        raise Conflict("bad_discord_key", detail) from None
