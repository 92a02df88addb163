"""The shapes of a season's views. Private garnets are only in their owner's and the hosts'."""

import re
from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from domain.model import Model, Seat
from domain.rules.entries import Result
from domain.rules.naming import DEFAULT_NAMING
from domain.season.choices import LosersGarnets, Stage
from domain.season.ledger import Account, PostingKind
from projections.game.values import Points
from projections.remarks import AnnouncementView, QuestionView

_PHASE = re.compile(r"\(episode \d+\), (\S+): ")


class SeasonSummary(Model):
    id: str
    name: str
    created_at: datetime
    players: tuple[Seat, ...]
    remaining: tuple[Seat, ...]
    names: dict[Seat, str] = Field(
        default_factory=dict, description="What to show people, for seats whose name is corrected"
    )
    archived: bool = False
    champion: Seat | None
    champion_played_by: str | None = Field(
        default=None, description="The substitute who had the champion's seat at the end"
    )


class SeasonStanding(Model):
    player: Seat
    played_by: str | None = Field(description="The substitute who has the seat now")
    status: Literal["playing", "champion", "eliminated", "quit"]
    place: int | None = Field(description="Null while they are still playing")
    left_in: int | None = Field(description="The episode in which they left")
    wins: int = Field(description="Main Matches won")
    tokens_of_life: int
    death_matches_won: int


class SeasonMatch(Model):
    number: int
    title: str
    stage: Stage
    game: str | None = Field(description="Null if it was played elsewhere")
    players: tuple[Seat, ...]
    status: Literal["running", "over", "reopened", "undone", "struck"]
    result: Result | None
    guests: tuple[Seat, ...] = ()
    points: dict[Seat, Points] = Field(default={}, description="Of a match played elsewhere")


class Series(Model):
    """A Death Match or final that is the best of several games."""

    best_of: int
    matches: tuple[int, ...] = Field(description="The numbers of its games so far")
    wins: dict[Seat, int]
    winner: Seat | None


class SeasonEpisode(Model):
    number: int
    matches: list[SeasonMatch]
    tokens_of_life: tuple[Seat, ...]
    elimination_candidates: tuple[Seat, ...]
    pair: tuple[Seat, Seat] | None
    eliminated: tuple[Seat, ...]
    pairs: list[tuple[Seat, Seat] | None] = Field(
        default=[], description="One for each of its Death Matches. `pair` is the first"
    )
    series: list[Series] = Field(default=[])


class DueDeathMatch(Model):
    episode: int
    candidates: tuple[Seat, ...]
    chooser: Seat | None = Field(description="Who must pick. With no pair either, the host must")
    opponents: tuple[Seat, ...] = Field(description="Who can be picked")
    pair: tuple[Seat, Seat] | None
    series: Series | None = Field(default=None, description="If its next game is what is due")


class CandidateVote(Model):
    voters: tuple[Seat, ...]
    waiting_for: tuple[Seat, ...]
    nominees: tuple[Seat, ...]
    chosen: Seat | None = Field(description="Null while the vote is open")


class EpisodeEnding(Model):
    """What the winners can still choose, between a Main Match's result and the pairing."""

    spare_tokens: dict[Seat, int] = Field(description="The Candidate waits for these")
    takers: tuple[Seat, ...] = Field(description="Who can be given one")
    can_vote: bool = Field(description="A host can call a vote for the Elimination Candidate")
    vote: CandidateVote | None


class SupportHeld(Model):
    player: Seat = Field(description="Who was eliminated")
    item: str | None
    finalist: Seat | None = Field(description="Null while the player holds it")


class CommunityGarnets(Model):
    pair: Account
    garnets: int


class Purse(Model):
    garnets: int = Field(description="The balance, with what is held. Below 0, it is a debt")
    free: int
    held: int = Field(description="For a paid move, until its outcome is published")


class PublicSeasonView(SeasonSummary):
    aliases: dict[Seat, tuple[str, ...]]
    losers_garnets: LosersGarnets
    trading_frozen: bool = Field(description="By a host")
    frozen_by_match: tuple[Seat, ...] = Field(description="Who cannot trade until a match's result")
    awaiting: Literal["match", "result", "opponent", "death_match"] | None
    next_episode: int | None = Field(default=None, description="The next Main Match's number")
    game: str | None = Field(description="The game that is running, or the first of `games`")
    death_match: DueDeathMatch | None
    standings: list[SeasonStanding]
    episodes: list[SeasonEpisode]
    community_garnets: list[CommunityGarnets]
    prize_bonus: int
    announcements: list[AnnouncementView] = Field(default=[])
    questions: list[QuestionView] = Field(default=[], description="A player's own; all for hosts")
    public_garnets: bool = False
    balances: dict[Seat, int] = Field(
        default={}, description="If garnets are public: all but those that would tell a secret"
    )
    games: tuple[str, ...] = Field(default=(), description="All that are running")
    death_matches: list[DueDeathMatch] = Field(default=[], description="All that are due")
    ending: EpisodeEnding | None = None
    support: list[SupportHeld] = Field(default=[])

    @property
    def running(self) -> list[SeasonMatch]:
        matches = (match for episode in self.episodes for match in episode.matches)
        return [each for each in matches if each.game and each.game in (self.game, *self.games)]

    @property
    def waits_for_winners(self) -> tuple[Seat, ...]:
        """Who must give their spare Tokens, or else vote, before anyone picks."""
        if self.ending is None:
            return ()
        vote = self.ending.vote
        return tuple(self.ending.spare_tokens) or (vote.waiting_for if vote else ())

    @model_validator(mode="after")
    def _all_that_are_due(self) -> Self:
        """A view that an earlier release stored has only the one."""
        if self.death_match and not self.death_matches:
            self.death_matches.append(self.death_match)
        return self


class OwnPart(Purse):
    notes: dict[int, str] = Field(default={}, description="The host's, by the match's number")
    ballot: Seat | None = Field(default=None, description="In the vote for the Candidate")


class PlayerSeasonView(PublicSeasonView, OwnPart):
    player: Seat


class HostSeasonView(PublicSeasonView):
    garnets: dict[Seat, int]
    free: dict[Seat, int]
    held: dict[Seat, int]
    entered_garnets: dict[int, dict[Seat, int]] = Field(
        default={}, description="By its number, what each match played elsewhere paid or cost"
    )
    notes: dict[int, dict[Seat, str]] = Field(default={}, description="By the match's number")
    ballots: dict[Seat, Seat] = Field(default={}, description="In the vote for the Candidate")
    leaders: tuple[Seat, ...] = Field(default=(), description="Whom a host can close it for")
    bank: int = Field(description="All other accounts sum to minus this")


class _Posted(Model):
    at: datetime
    kind: PostingKind
    text: str

    @property
    def is_a_reason(self) -> bool:
        """The text is a host's own."""
        return self.kind in ("grant", "fine")

    @property
    def in_words(self) -> str:
        """The recorded text gives a match's phase by its id."""
        found = _PHASE.search(self.text) if self.kind == "match" else None
        return DEFAULT_NAMING.within(self.text, [found[1]] if found else [])


class StatementLine(_Posted):
    garnets: int
    balance: int
    other: Account = Field(description="The other account; empty for the bank")
    match: int | None


class GarnetStatement(Model):
    account: Account
    garnets: int
    entries: list[StatementLine]


class LedgerLine(_Posted):
    garnets: int
    source: Account = Field(description="One player, a pair, or empty for the bank")
    target: Account
    match: int | None


class SeasonLedger(Model):
    entries: list[LedgerLine]


class HistoryLine(Model):
    at: datetime
    text: str


class SeasonHistory(Model):
    history: list[HistoryLine]
