"""Human Pyramid: climb as high as you dare, and hope that others fill the boxes beneath you."""

from domain.matches.human_pyramid.form import form
from domain.matches.human_pyramid.mover import random_move
from domain.matches.human_pyramid.picture import picture
from domain.matches.human_pyramid.policy import HumanPyramid
from domain.matches.human_pyramid.rules_text import rules_text
from domain.matches.human_pyramid.words import WORDS
from domain.rules.match import Match

MATCH = Match(
    id="human-pyramid",
    version=1,
    title="Human Pyramid",
    designer="Sam",
    players=range(4, 51),
    policy=HumanPyramid(),
    rules_text=rules_text,
    picture=picture,
    mover=random_move,
    words=WORDS,
    form=form,
)
