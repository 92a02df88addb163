"""One run: compares a Discord server with the plan, and makes only what is missing.

It may stop at any call. The next run finds what this one made, and goes on from there.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from itertools import count
from operator import or_

from application.channels import permissions
from application.channels.permissions import Overwrite, Permission
from application.channels.plan import Plan, Wanted
from application.channels.ports import (
    Channel,
    ChannelState,
    DiscordBot,
    Finding,
    Made,
    OwnWebhook,
    Setup,
)
from application.messages.discord_errors import DiscordRefused, NoAccess
from domain.errors import Conflict
from domain.prose import listing

_CATEGORY = 4
_MOST_IN_A_CATEGORY = 50
_UNKNOWN_GUILD = 10004


class Run:
    def __init__(
        self,
        bot: DiscordBot,
        setup: Setup,
        plan: Plan,
        save: Callable[[], None],
        connect: Callable[[Wanted, list[str]], None],
        new_mark: Callable[[], str],
    ) -> None:
        """`connect` has Dealer post to one of some webhooks. It and `save` raise if this run
        has been overtaken, so that it makes nothing more."""
        assert setup.guild
        self._bot = bot
        self._setup = setup
        self._plan = plan
        self._save = save
        self._connect = connect
        self._new_mark = new_mark
        self._made = setup.made.setdefault(setup.guild, {})
        self._me = bot.user_id()
        try:
            self._guild = bot.guild(setup.guild)
        except DiscordRefused as refused:
            if not (isinstance(refused, NoAccess) or refused.number == _UNKNOWN_GUILD):
                raise
            detail = "Dealer's bot is not in your Discord server. Invite it, and run this again."
            raise Conflict("bot_not_invited", detail) from None
        self._of_category = permissions.category(setup.guild, self._me)
        self._channels = {each.id: each for each in bot.channels(setup.guild)}
        self._members: dict[str, int | None] = {}
        self._full: set[str] = set()

    def to_the_end(self) -> None:
        setup = self._setup
        pending = [each for each in self._plan.channels if each.key not in setup.done]
        # First, so that nothing which fails later leaves anyone reading who should not.
        closed = [each for each in pending if self._close(each)]
        self._check_permissions()
        setup.guild_name = self._guild.name
        webhooks = self._bot.webhooks(self._guild.id) if pending else []
        for wanted in pending:
            finding = Finding(state="locked_out", reads_every_channel=self._reads_all(wanted))
            if wanted in closed:
                with suppress(NoAccess):
                    finding.state = self._open(wanted, webhooks)
            setup.findings[wanted.key] = finding
            setup.done.append(wanted.key)
            self._save()
        # Last, since Discord allows few renamings.
        self._rename()

    def _close(self, wanted: Wanted) -> bool:
        """Leaves a private channel to its readers alone. False if the bot may not."""
        with suppress(NoAccess):
            channel = self._find(wanted.key)
            if channel and wanted.readers is not None:
                self._set(channel, self._private())
                kept = {each.id for each in self._private(*wanted.readers)}
                for holder in {each.id for each in channel.permission_overwrites} - kept:
                    self._bot.drop_overwrite(channel.id, holder)
                made = self._made[wanted.key]
                made.readers = [each for each in made.readers if each in wanted.readers]
                self._save()
            return True
        return False

    def _check_permissions(self) -> None:
        if not any(self._may(host, Permission.MANAGE_SERVER) for host in self._plan.hosts):
            detail = (
                "No host who has used /setup has the permission Manage Server in that Discord"
                " server now, so Dealer makes nothing there."
            )
            raise Conflict("not_your_server", detail)
        if lacking := permissions.lacking(self._permissions(self._me) or 0):
            detail = f"Dealer's bot lacks {listing(lacking)}. Invite it again, and run this again."
            raise Conflict("bot_lacks_permissions", detail)

    def _open(self, wanted: Wanted, webhooks: list[OwnWebhook]) -> ChannelState:
        channel = self._find(wanted.key)
        if channel is None and wanted.is_pasted:
            return "pasted"
        readers = [each for each in wanted.readers or () if self._permissions(each) is not None]
        if wanted.readers is None:
            channel = channel or self._make_channel(wanted, permissions.public(self._me))
        else:
            channel = channel or self._make_channel(wanted, self._private(*readers))
            self._made[wanted.key].readers = list(wanted.readers)
            self._save()
            self._set(channel, self._private(*readers))
        urls = [each.url for each in webhooks if each.channel == channel.id]
        if not urls:
            self._save()
            urls = [self._bot.make_webhook(channel.id).url]
        self._connect(wanted, urls)
        if wanted.viewer.seat is None or wanted.player in readers:
            return "ready"
        return "not_in_server" if wanted.player else "not_linked"

    def _make_channel(self, wanted: Wanted, overwrites: list[Overwrite]) -> Channel:
        while True:
            parent = self._category_with_room()
            made = self._intend(wanted.key, wanted.name)
            about = "Public" if wanted.readers is None else "Private"
            topic = f"{about} posts from Dealer. Reference {made.mark}"
            if channel := self._bot.make_channel(
                self._guild.id, wanted.name, overwrites, topic, parent
            ):
                return self._keep(made, channel)
            self._full.add(parent)  # With channels that the bot cannot see.

    def _category_with_room(self) -> str:
        for number in count(1):
            key, name = f"category:{number}", self._plan.category_name(number)
            try:
                category = self._find(key)
            except NoAccess:
                continue
            if category is None:
                made = self._intend(key, name)
                category = self._bot.make_category(self._guild.id, name, self._of_category)
                self._keep(made, category)
            if category.id not in self._full and self._size(category) < _MOST_IN_A_CATEGORY:
                return category.id
        raise AssertionError

    def _intend(self, key: str, name: str) -> Made:
        self._made[key] = made = Made(name=name, mark=self._new_mark())
        self._save()
        return made

    def _keep(self, made: Made, channel: Channel) -> Channel:
        made.id, self._channels[channel.id] = channel.id, channel
        return channel

    def _find(self, key: str) -> Channel | None:
        if not (made := self._made.get(key)):
            return None
        if made.id is None:
            lost = (each for each in self._channels.values() if self._is_lost(key, made, each))
            found = min(lost, key=lambda each: int(each.id), default=None)
            return found and self._keep(made, found)
        if found := self._channels.get(made.id) or self._bot.channel(made.id):
            return self._keep(made, found)
        del self._made[key]
        return None

    def _is_lost(self, key: str, made: Made, channel: Channel) -> bool:
        """Whether it was made by a call whose reply never came. A category has no topic."""
        if not key.startswith("category:"):
            return made.mark in (channel.topic or "")
        is_ours = set(channel.permission_overwrites) == set(self._of_category)
        is_as_made = channel.type == _CATEGORY and channel.name == made.name
        return is_ours and is_as_made and not self._size(channel)

    def _rename(self) -> None:
        names = {each.key: each.name for each in self._plan.channels}
        for key, made in self._made.items():
            kind, _, number = key.partition(":")
            name = self._plan.category_name(int(number)) if kind == "category" else names.get(key)
            if name and name != made.name and made.id and made.id in self._channels:
                with suppress(NoAccess):
                    self._bot.rename(made.id, name)
                    made.name = name
                self._save()

    def _set(self, channel: Channel, overwrites: list[Overwrite]) -> None:
        for each in overwrites:
            if each not in channel.permission_overwrites:
                self._bot.set_overwrite(channel.id, each)
                channel.permission_overwrites.append(each)

    def _private(self, *readers: str) -> list[Overwrite]:
        return permissions.private(self._guild.id, self._me, readers)

    def _size(self, category: Channel) -> int:
        return sum(each.parent_id == category.id for each in self._channels.values())

    def _reads_all(self, wanted: Wanted) -> bool:
        user = wanted.player
        return bool(
            user and (user in self._plan.hosts or self._may(user, Permission.ADMINISTRATOR))
        )

    def _may(self, user: str, wanted: Permission) -> bool:
        return permissions.has(self._permissions(user) or 0, wanted)

    def _permissions(self, user: str) -> int | None:
        """Throughout the server. None if they are not in it."""
        guild = self._guild
        if user == guild.owner_id:
            return Permission.ADMINISTRATOR
        if user not in self._members:
            self._members[user] = None
            if (roles := self._bot.roles_of(guild.id, user)) is not None:
                held = (each.permissions for each in guild.roles if each.id in (guild.id, *roles))
                self._members[user] = reduce(or_, held, 0)
        return self._members[user]
