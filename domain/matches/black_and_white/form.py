"""The form for a turn."""

from domain.matches.black_and_white.model import WHITE_FROM
from domain.prose import counted
from domain.rules.form import Form, Number, Prompt


def form(prompt: Prompt) -> Form | None:
    if prompt.kind != "spend":
        return None
    left, colour = prompt.choices["points_left"], prompt.choices["colour"]
    lead = f"The leader played {colour}" if colour else "You lead"
    words = f"{lead}. You have {counted(left, 'point')} left, and {WHITE_FROM} or more shows white"
    return Form((Number("spend", "Points to spend", lowest=0, highest=left, help=words),))
