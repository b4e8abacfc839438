"""Fighting a fixture in wartable, and taking its result back to the campaign."""

from collections.abc import Collection

from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.campaigns.answers import Result, Venue
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.fixtures import MOST_FALLEN, MOST_VP, Fixture, ahead
from wartable.campaigns.journal import Campaign
from wartable.campaigns.names import LONGEST_NAME
from wartable.campaigns.position import Position
from wartable.campaigns.secretary import enter
from wartable.engine.battle import Battle
from wartable.engine.campaigning import Character, Debrief
from wartable.engine.events import Conceded
from wartable.engine.game import Game
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.rulesets.registry import new_game, ruleset_named
from wartable.typography import folded, trimmed


def due(campaign: Campaign, key: str) -> Fixture:
    """The battle with some key, if it is waiting to be fought."""
    asked = Position(campaign).asked(key)
    if not isinstance(asked.question, Fixture):
        raise BadInputError(f"'{asked.question.prompt}' is not a battle.")
    if not asked.is_awaited:
        raise BadInputError(f"'{asked.question.prompt}' has a result already. Correct that entry if it is wrong.")
    return asked.question


def fought_by_bots(setup: Setup, trusted: Collection[str] = ()) -> Game:
    """A mustered battle, played to its end. A player's own bot must be `trusted`, as for `bots_for`."""
    game = new_game(setup)
    play_out(game, bots_for(setup, trusted=trusted))
    return game


def is_battle_of(setup: Setup, fixture: Fixture) -> bool:
    """Whether a battle has a fixture's mission and rules, which a correction may have changed since it began."""
    fought = setup.mission, setup.battlezone, setup.campaign_rules
    return fought == (fixture.mission, fixture.battlezone, fixture.rules)


def settle(campaign: Campaign, key: str, battle: Battle, venue: Venue, by: int = ORGANISER, game: str = "") -> Campaign:
    """Enter the result of a battle that has ended. `game` is its id, if it is stored."""
    fixture = due(campaign, key)
    if not is_battle_of(battle.setup, fixture):
        raise BadInputError(
            f"A correction has changed the mission or the rules of '{fixture.prompt}' since this battle began. Fight "
            "it again, or type its result in if it is to count."
        )
    return enter(campaign, key, result_of(battle, fixture, venue, game), by)


def result_of(battle: Battle, fixture: Fixture, venue: Venue, game: str = "") -> Result:
    """How a battle ended, in the terms that its fixture accepts."""
    if (outcome := battle.state.outcome) is None:
        raise BadInputError("The battle is not over, so it has no result yet.")
    winner = outcome.winners[0] if len(outcome.winners) == 1 else None
    first, second = (min(max(each, 0), MOST_VP) for each in outcome.vp)
    outright = winner != ahead((first, second)) or any(isinstance(event, Conceded) for event in battle.events)
    reported = ruleset_named(battle.setup.ruleset).campaigning.debrief(battle)
    debriefs = tuple(_what_counts(each, fixture, seat) for seat, each in enumerate(reported))
    return Result(winner, (first, second), outright, debriefs if set(debriefs) != {Debrief()} else (), venue, game)


def _what_counts(debrief: Debrief, fixture: Fixture, seat: int) -> Debrief:
    feats = tuple(feat.id for feat in fixture.feats if feat.id in debrief.feats)
    if not fixture.has_casualties:
        return Debrief(feats=feats)
    fallen: dict[str, Character] = {}
    barred = {folded(each.name) for each in fixture.barred[seat]}
    for each in debrief.fallen:
        name = trimmed(each.name)[:LONGEST_NAME]
        if name and folded(name) not in barred:
            fallen.setdefault(folded(name), Character(name, each.is_unique))
    away = set(map(folded, debrief.absent)) - fallen.keys()
    absent = tuple(each.name for each in fixture.marked[seat] if folded(each.name) in away)
    return Debrief(tuple(fallen.values())[:MOST_FALLEN], absent, feats)
