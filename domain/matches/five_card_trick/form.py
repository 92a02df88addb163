"""The form for a round: one of the pairs that may be played."""

from domain.matches.five_card_trick.model import CARDS
from domain.model import Json
from domain.rules.form import Answers, ChooseOne, Form, Option, Prompt, When, options_of


def form(prompt: Prompt) -> Form:
    choices, blocked = prompt.choices, prompt.choices["blocked"]
    pairs = tuple(
        Option(
            " ".join(pair),
            " + ".join(card.title() for card in pair),
            f"{blocked.title()} is blocked" if blocked in pair else "",
        )
        for pair in choices["pairs"]
    )
    cards = ChooseOne("cards", "Your two cards", pairs)
    blocking = tuple(pair.value for pair in pairs if "block" in pair.value.split())
    block = ChooseOne(
        "block",
        "The card to block next round",
        options_of(choices["block"], str.title),
        when=(When("cards", blocking),),
    )
    return Form((cards, block) if blocking else (cards,), _move, _answers)


def _move(answers: Answers) -> Json:
    return answers | {"cards": answers["cards"].split()}


def _answers(move: Json) -> Answers:
    return move | {"cards": " ".join(card for card in CARDS if card in move["cards"])}
