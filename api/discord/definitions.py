"""The slash commands as Discord is told of them."""

from domain import limits
from domain.model import Json

_CHAT_INPUT, _STRING, _INTEGER = 1, 3, 4


def _command(name: str, description: str, *options: Json) -> Json:
    return {"type": _CHAT_INPUT, "name": name, "description": description, "options": [*options]}


def _text(name: str, description: str, most: int, *, required: bool = True) -> Json:
    described = {"type": _STRING, "name": name, "description": description}
    return described | {"required": required, "max_length": most}


_SEASON = _text("season", "Its name, if you are in several", 200, required=False)

COMMANDS = [
    _command("link", "Tie your Discord account to your seat", _text("code", "Your link code", 40)),
    _command(
        "submit",
        "Send your move, in place of any sent before",
        _text("move", "Your move in words; /status shows the form", limits.TEXT_LENGTH),
    ),
    _command(
        "act",
        "Take an action. You confirm it first, since it cannot be taken back",
        _text("action", "Its name and details; /status lists yours", limits.TEXT_LENGTH),
    ),
    _command("status", "The open phase, its deadline, your move and your score"),
    _command(
        "rules",
        "The rules of the match that you are playing",
        {"type": _INTEGER, "name": "page", "description": "Which page", "min_value": 1},
    ),
    _command(
        "dispute",
        "Ask the hosts to look again at a phase",
        _text("text", "What you think is wrong", limits.TEXT_LENGTH),
        _text("phase", "Such as Round 2; by default, the last with results", 80, required=False),
    ),
    _command(
        "ask",
        "Ask the hosts a question, in private",
        _text("question", "What you want to know", limits.TEXT_LENGTH),
        {
            "type": _STRING,
            "name": "about",
            "description": "By default, the match if you are playing one",
            "choices": [{"name": f"The {each}", "value": each} for each in ("match", "season")],
        },
        _SEASON,
    ),
    _command(
        "give",
        "Give garnets to another player of your season. You cannot take them back",
        _text("to", "Their name, or a mention", 100),
        {"type": _INTEGER, "name": "garnets", "description": "How many", "required": True}
        | {"min_value": 1, "max_value": limits.GARNETS},
        _SEASON,
    ),
    _command(
        "setup",
        "For hosts: make a game's or a season's channels in this server",
        _text("code", "The code from its Settings", 40),
    ),
]
