"""The forms for selection, prediction and a round."""

from collections.abc import Iterator

from domain.matches.ben_hur.route_picture import route_picture
from domain.model import Json
from domain.prose import counted
from domain.rules.form import (
    Answers,
    ChooseOne,
    Field,
    Form,
    Option,
    Prompt,
    Rank,
    When,
    options_of,
)


def form(prompt: Prompt) -> Form | None:
    if prompt.kind == "round":
        return _round(prompt)
    if prompt.kind == "prediction":
        return _prediction(prompt.choices)
    return None if prompt.kind == "revote" else _selection(prompt.choices)


def _pieces(choices: Json, key: str) -> tuple[Option, ...]:
    return options_of(choices[key], choices["names"].get)


def _selection(choices: Json) -> Form:
    others, pieces = options_of(choices["players"]), _pieces(choices, "pieces")
    fields: list[Field] = [
        Rank("players", "The other players, your favourite first", others, places=len(others)),
        Rank("pieces", "The pieces, the one you want most first", pieces, places=len(pieces)),
    ]
    if "last" in choices:
        fields.append(ChooseOne("last", "Who should pick last", options_of(choices["last"])))
    return Form(tuple(fields))


def _prediction(choices: Json) -> Form:
    third = Rank(
        "third",
        "Which piece will finish 3rd, likeliest first",
        _pieces(choices, "third"),
        places=choices["exactly"],
        help=f"Your own piece is {choices['names'][choices['piece']]}",
    )
    buy = ChooseOne(
        "buy",
        "Buy a token for the pool",
        _pieces(choices, "buy"),
        help=f"Costs {counted(choices['buy_price'], 'garnet')}",
        optional=True,
    )
    return Form((third, buy) if choices["buy"] else (third,))


def _round(prompt: Prompt) -> Form:
    choices = prompt.choices
    hand, zones = choices["hand"], options_of(choices["zones"], "Zone {}".format)
    tokens = [
        ChooseOne(f"token-{index}", f"Token {index + 1}: {choices['names'][token]}", zones)
        for index, token in enumerate(hand)
    ]

    def to_move(answers: Answers) -> Json:
        placed = [{"token": t, "zone": answers[f"token-{i}"]} for i, t in enumerate(hand)]
        routes = {
            zone: answers[name]
            for zone, starts in choices["routes"].items()
            for start in starts
            if (name := _route_field(zone, start)) in answers
        }
        return {"tokens": placed} | ({"routes": routes} if routes else {})

    def to_answers(move: Json) -> Answers:
        answers: Answers = {}
        placed = list(move.get("tokens") or ())
        for index, token in enumerate(hand):
            if found := next((each for each in placed if each["token"] == token), None):
                answers[f"token-{index}"] = found["zone"]
                placed.remove(found)
        for zone, corners in move.get("routes", {}).items():
            for start, offers in choices["routes"].get(zone, {}).items():
                for offer in offers:
                    if sorted(offer["route"]) == sorted(corners.upper()):
                        answers[_route_field(zone, start)] = offer["route"]
        return answers

    return Form((*_routes(prompt), *tokens), to_move, to_answers)


def _routes(prompt: Prompt) -> Iterator[Field]:
    """A field for each stance that a move might start in, shown once the move before ends there."""
    choices = prompt.choices
    piece, board = choices["piece"], prompt.facts.get("board", prompt.options.board)
    others = {stance[0]: each for each, stance in board.items() if each != piece}
    before: dict[str, list[Json]] = {}

    def option(offer: Json) -> Option:
        there = others.get(offer["lands"])
        lands = f"Lands on {offer['lands']}, facing {offer['ends'][1]}"
        hint = f"{lands}. {choices['names'][there]} is there now" if there else lands
        picture = route_picture(piece, offer["path"], others)
        return Option(offer["route"], offer["route"], hint, picture)

    for zone, starts in choices["routes"].items():
        for start, offers in starts.items():
            leading = {
                name: tuple(offer["route"] for offer in earlier if offer["ends"] == start)
                for name, earlier in before.items()
            }
            yield ChooseOne(
                _route_field(zone, start),
                f"Route for the {zone}-step move",
                tuple(map(option, offers)),
                help=f"{choices['names'][piece]} starts on {start[0]}, facing {start[1]}",
                default=next(offer["route"] for offer in offers if offer["default"]),
                when=tuple(When(name, routes) for name, routes in leading.items() if routes),
            )
        before = {_route_field(zone, start): offers for start, offers in starts.items()}


def _route_field(zone: str, start: str) -> str:
    return f"route-{zone}-from-{start}"
