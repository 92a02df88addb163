"""Hand Signals: steer your votes to the middle, and guess what the other hands will show."""

from domain.matches.hand_signals.form import form
from domain.matches.hand_signals.mover import random_move
from domain.matches.hand_signals.policy import HandSignals
from domain.matches.hand_signals.rules_text import rules_text
from domain.matches.hand_signals.words import WORDS
from domain.rules.match import Match

MATCH = Match(
    id="hand-signals",
    version=1,
    title="Hand Signals",
    designer="Gold",
    players=range(4, 51),
    policy=HandSignals(),
    rules_text=rules_text,
    mover=random_move,
    words=WORDS,
    form=form,
    secret_garnets=True,
)
