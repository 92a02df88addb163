"""The path and query parameters that routes share."""

from pydantic import BaseModel, Field

from application.reading import Lens


class GamePath(BaseModel):
    game_id: str


class PhasePath(GamePath):
    phase: str


class EyeQuery(BaseModel):
    eye: str | None = Field(
        default=None, alias="as", description="For a host: look as this player, or as `public`"
    )


class RevisionQuery(BaseModel):
    revision: int | None = Field(default=None, description="By default, the latest")


class LensQuery(EyeQuery, RevisionQuery):
    @property
    def lens(self) -> Lens:
        return Lens(self.revision, self.eye)
