"""The server's settings. Each is also a `DEALER_*` variable."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from application.plugins.time_limit import SECONDS
from domain.errors import Invalid
from domain.parsing import describe

S = TypeVar("S", bound=BaseSettings)


def data_folder() -> Path:
    return user_data_path("dealer", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'dealer.db'}"


class PluginSettings(BaseSettings):
    """All that a command needs if it opens no database."""

    model_config = SettingsConfigDict(env_prefix="DEALER_", env_ignore_empty=True, frozen=True)

    matches: Path | None = None
    """A folder of matches, each in one file."""
    rules_seconds: float = Field(default=SECONDS, gt=0, le=600)
    """How long one step of a plug-in's rules may take."""


class Settings(PluginSettings):
    host: Annotated[str, AfterValidator(lambda host: host.strip("[]"))] = "127.0.0.1"
    port: int = Field(default=8000, ge=1, le=65535)
    database: str = Field(default_factory=_default_database, repr=False)
    workers: int = Field(default=1, ge=1, le=64)
    threads: int = Field(default=8, ge=1, le=64)
    connections: int = Field(default=4096, ge=4, le=40_000)
    admin_token: SecretStr | None = None
    public_url: str | None = None
    """Where players reach the server, if that is not its own host and port."""
    rate_limit: Literal["on", "off"] = "on"
    proxies: int = Field(default=0, ge=0, le=10)
    """How many proxies stand in front, and so how far `X-Forwarded-For` is believed."""
    webhook_hosts: str = ""
    """Comma-separated hosts that webhooks may reach at private addresses or over plain http."""
    discord_public_key: str | None = None
    discord_application_id: str | None = None
    discord_bot_token: SecretStr | None = None
    discord_api: str = "https://discord.com/api/v10"
    backups: Path | None = None
    """Where Dealer keeps the backups that it takes, if not in the usual place."""
    backups_kept: int = Field(default=7, ge=1, le=1000)
    daily_backups: Literal["on", "off"] = "on"
    log_format: Literal["auto", "json", "console"] = "auto"

    @property
    def base_url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        own = f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
        return (self.public_url or own).rstrip("/")


def read_settings(kind: type[S], **options: Any) -> S:
    """An option that was not given falls back on its `DEALER_*` variable."""
    try:
        return kind(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        raise Invalid("bad_setting", f"In the settings: {describe(error, 'They')}") from None
