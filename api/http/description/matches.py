"""Each match's moves and options, offered wherever a request takes them."""

from api.http.description.names import camel
from api.http.description.schemas import JSON_OBJECT, Schemas, Use
from api.http.routes.game.creation import NewGameBody
from api.http.routes.game.moves import SendingBody
from api.http.ruling_bodies import AmendMoveBody, ChangeRulesBody, SettlementBody
from domain.model import Json
from domain.rules.match import Catalogue, Match

_OF_THE_MATCH = "That of the game's match. For a host's own match, a JsonObject of what it declares"


def add_matches(schemas: Schemas, rules: Catalogue) -> None:
    """Answers keep a plain object, since a move's keys do not tell which match it is of."""
    moves: list[Json] = []
    options: list[Json] = []
    any_move = schemas.add("Move", {"description": _OF_THE_MATCH, "anyOf": moves})
    any_options = schemas.add("MatchOptions", {"description": _OF_THE_MATCH, "anyOf": options})
    for match in rules.newest():
        its_options, *its_moves = _add_models(schemas, match)
        options.append(its_options)
        moves += its_moves
    moves.append(JSON_OBJECT)
    options.append(JSON_OBJECT)
    for body in (SendingBody, AmendMoveBody, SettlementBody):
        schemas.fields(body)["move"]["anyOf"] = [any_move, {"type": "null"}]
    for chooser in (NewGameBody, ChangeRulesBody):
        schemas.fields(chooser)["options"] |= any_options


def _add_models(schemas: Schemas, match: Match) -> list[Json]:
    """Answers with references to its options and then its moves."""
    moves = {move: f"{camel(kind)}Move" for kind, move in match.policy.moves.items()}
    names: dict[type, str] = dict([(match.policy.options, "Options"), *moves.items()])
    uses: list[Use] = [(model, "validation") for model in (match.policy.options, *moves)]
    refs = schemas.add_models(uses, lambda model: names.get(model, model.__name__), match.id)
    return [refs[use] for use in uses]
