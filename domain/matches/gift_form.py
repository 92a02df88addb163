"""The form of the `gifts` phase."""

from domain.model import Json
from domain.rules.form import ChooseSeveral, Form, options_of


def gift_form(choices: Json) -> Form:
    most = choices["at_most"]
    give = ChooseSeveral(
        "give",
        "Give a Token of Life to",
        options_of(choices["give"]),
        most=most,
        help=f"You have {most} to give. Any that you keep back lapse",
    )
    return Form((give,))
