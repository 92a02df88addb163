from tests.support.discord import stand_in, world

__all__ = ["stand_in", "world"]
