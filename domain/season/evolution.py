"""Folds events into a season's state. It only copies what was recorded."""

from dataclasses import replace
from typing import Any

from domain.log.event import Event
from domain.season import events
from domain.season.state import Contest, Departure, Episode, SeasonState


def initial(event: events.SeasonCreated) -> SeasonState:
    return SeasonState(
        id=event.originator_id,
        created_at=event.timestamp,
        name=event.name,
        seats=event.seats,
        aliases=event.aliases,
        spoils=event.spoils,
        story=(event,),
    )


def evolve(event: Event, state: SeasonState) -> SeasonState:
    match event:
        case events.Posted():
            return replace(state, ledger=state.ledger.after(event.postings, event.timestamp))
        case events.HoldsPlaced():
            return replace(state, holds=event.holds)
        case events.AliasesChanged():
            return replace(state, aliases=event.aliases)
        case events.Forfeited():
            return _forfeited(event, state)
        case events.MatchTallied():
            is_news = event.tally.result != state.contest(event.contest).tally.result
            state = _contest(state, event.contest, tally=event.tally, reopened=None)
            story = (*state.story, event) if is_news else state.story
            return replace(state, holds=event.holds, story=story)
    return replace(_in_public(event, state), story=(*state.story, event))


def _in_public(event: Event, state: SeasonState) -> SeasonState:
    match event:
        case events.Substituted():
            return replace(state, substitutes={**state.substitutes, event.seat: event.name})
        case events.TradingSet():
            return replace(state, frozen=event.frozen)
        case events.MatchBegun():
            return _begun(event, state)
        case events.MatchReopened():
            return _contest(state, event.contest, reopened=event.terms)
        case events.Paired():
            return _episode(state, event.episode, pair=event.pair)
        case events.DeathMatchUndone():
            if played := state.played_in(event.episode, "death_match"):
                state = _contest(state, played.number, undone=True)
            return _episode(state, event.episode, pair=None, owed=True)
        case events.Left():
            gone = Departure(event.seat, event.how, event.episode, event.contest, event.heir)
            return replace(state, departures=(*state.departures, gone))
        case events.Returned():
            still_gone = tuple(each for each in state.departures if each.seat != event.seat)
            return replace(state, departures=still_gone)
    raise TypeError(f"{event.TOPIC} cannot happen in the course of a season")


def _begun(event: events.MatchBegun, state: SeasonState) -> SeasonState:
    if event.episode > len(state.episodes):
        earlier = tuple(replace(each, owed=False) for each in state.episodes)
        state = replace(state, episodes=(*earlier, Episode(event.episode)))
    if event.stage == "death_match":
        state = _episode(state, event.episode, pair=event.seats, owed=False)
    contest = Contest(
        number=len(state.contests) + 1,
        episode=event.episode,
        stage=event.stage,
        title=event.title,
        game=event.game,
        seats=event.seats,
        secret_garnets=event.secret_garnets,
    )
    return replace(state, contests=(*state.contests, contest))


def _forfeited(event: events.Forfeited, state: SeasonState) -> SeasonState:
    postings = (event.posting,) if event.posting else ()
    departures = tuple(
        replace(each, settled=True, forfeits=each.forfeits + postings)
        if each.seat == event.seat
        else each
        for each in state.departures
    )
    ledger = state.ledger.after(postings, event.timestamp)
    return replace(state, departures=departures, ledger=ledger)


def _contest(state: SeasonState, number: int, **changes: Any) -> SeasonState:
    contests = (replace(c, **changes) if c.number == number else c for c in state.contests)
    return replace(state, contests=tuple(contests))


def _episode(state: SeasonState, number: int, **changes: Any) -> SeasonState:
    episodes = (replace(e, **changes) if e.number == number else e for e in state.episodes)
    return replace(state, episodes=tuple(episodes))
