from tests.support.discord import discord

__all__ = ["discord"]
