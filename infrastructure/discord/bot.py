"""The routes by which Dealer's bot makes channels and webhooks in a server."""

from collections.abc import Sequence

from application.channels.permissions import Overwrite
from application.channels.ports import Channel, Guild, OwnWebhook
from application.messages.discord_errors import DiscordRefused
from domain.model import Json
from infrastructure.discord.client import DiscordClient

_TEXT, _CATEGORY = 0, 4
_UNKNOWN_CHANNEL, _UNKNOWN_MEMBER, _UNKNOWN_USER = 10003, 10007, 10013
_INVALID_FORM = 50035


class RestBot:
    def __init__(self, client: DiscordClient, application: str) -> None:
        self._call = client.as_bot
        self._address = client.address
        self._application = application

    def user_id(self) -> str:
        return str(self._call("GET", "/users/@me")["id"])

    def guild(self, guild: str) -> Guild:
        return Guild.model_validate(self._call("GET", f"/guilds/{guild}"))

    def roles_of(self, guild: str, user: str) -> list[str] | None:
        """One member at a time, since listing them needs a privileged intent."""
        try:
            return list(self._call("GET", f"/guilds/{guild}/members/{user}")["roles"])
        except DiscordRefused as refused:
            if refused.number in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                return None
            raise

    def channels(self, guild: str) -> list[Channel]:
        return list(map(Channel.model_validate, self._call("GET", f"/guilds/{guild}/channels")))

    def channel(self, channel: str) -> Channel | None:
        try:
            return Channel.model_validate(self._call("GET", f"/channels/{channel}"))
        except DiscordRefused as refused:
            if refused.number == _UNKNOWN_CHANNEL:
                return None
            raise

    def make_category(self, guild: str, name: str, overwrites: Sequence[Overwrite]) -> Channel:
        return self._make(guild, overwrites, type=_CATEGORY, name=name)

    def make_channel(
        self, guild: str, name: str, overwrites: Sequence[Overwrite], topic: str, parent: str
    ) -> Channel | None:
        try:
            return self._make(
                guild, overwrites, type=_TEXT, name=name, topic=topic, parent_id=parent
            )
        except DiscordRefused as refused:
            # A full category has no code of its own.
            if refused.number == _INVALID_FORM and "parent_id: Maximum" in refused.detail:
                return None
            raise

    def rename(self, channel: str, name: str) -> None:
        self._call("PATCH", f"/channels/{channel}", {"name": name})

    def set_overwrite(self, channel: str, overwrite: Overwrite) -> None:
        self._call("PUT", f"/channels/{channel}/permissions/{overwrite.id}", _sent(overwrite))

    def drop_overwrite(self, channel: str, holder: str) -> None:
        self._call("DELETE", f"/channels/{channel}/permissions/{holder}")

    def webhooks(self, guild: str) -> list[OwnWebhook]:
        return [
            self._webhook(each)
            for each in self._call("GET", f"/guilds/{guild}/webhooks")
            if each.get("application_id") == self._application and each.get("token")
        ]

    def make_webhook(self, channel: str) -> OwnWebhook:
        made = self._call("POST", f"/channels/{channel}/webhooks", {"name": "Dealer"})
        return self._webhook(made)

    def _make(self, guild: str, overwrites: Sequence[Overwrite], **fields: str | int) -> Channel:
        sent = [{"id": each.id} | _sent(each) for each in overwrites]
        body = {"permission_overwrites": sent, **fields}
        return Channel.model_validate(self._call("POST", f"/guilds/{guild}/channels", body))

    def _webhook(self, given: Json) -> OwnWebhook:
        url = f"{self._address}/webhooks/{given['id']}/{given['token']}"
        return OwnWebhook(given["channel_id"], url)


def _sent(overwrite: Overwrite) -> Json:
    return {"type": overwrite.type, "allow": f"{overwrite.allow:d}", "deny": f"{overwrite.deny:d}"}
