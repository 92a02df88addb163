"""Star-Spangled Ben-Hur?: race secretly owned pieces round a star, and try to come 3rd."""

from domain.matches.ben_hur.form import form
from domain.matches.ben_hur.mover import random_move
from domain.matches.ben_hur.picture import picture
from domain.matches.ben_hur.policy import BenHur
from domain.matches.ben_hur.rules_text import rules_text
from domain.matches.ben_hur.words import WORDS
from domain.rules.match import Match

MATCH = Match(
    id="ben-hur",
    version=1,
    title="Star-Spangled Ben-Hur?",
    designer="jkittykitkat",
    players=range(5, 6),
    policy=BenHur(),
    rules_text=rules_text,
    picture=picture,
    mover=random_move,
    words=WORDS,
    form=form,
)
