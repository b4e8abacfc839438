"""Declaring Stratagems for a scene, or for a small battle that is played from its start."""

from msgspec.structs import replace

from tests.engine.battles import play, small_setup
from wartable.engine.answers import Picked
from wartable.engine.setup import CampaignRule
from wartable.rulesets.registry import new_game


def declare(scene, stratagem, *seats):
    scene.campaign_rules = [CampaignRule(stratagem, seat) for seat in seats or [0]]
    return scene


def begun(stratagem, *seats, mission="heart-of-battle", seed=1, **changes):
    rules = tuple(CampaignRule(stratagem, seat) for seat in seats or [0])
    return new_game(replace(small_setup(mission, seed), campaign_rules=rules, **changes))


def asked(game, rule):
    """Play on, by the suggestions, to the next Decision of a rule."""
    play(game, until=lambda _: game.decision.rule == rule, answer=_suggested)
    return game.decision


def answer(game, rule, *answers):
    """Give the next Decisions of a rule some answers: an Answer, or a part of an option's label."""
    for each in answers:
        decision = asked(game, rule)
        if isinstance(each, str):
            each = Picked((next(at for at, option in enumerate(decision.options) if each in option.label),))
        game.answer(each)
    return game


def deployed(game):
    """Play on, by the suggestions, until the first turn has begun."""
    return play(game, until=lambda _: game.battle.state.round, answer=_suggested)


def told(game, kind, **fields):
    found = (event for event in game.events if isinstance(event, kind))
    return [event for event in found if all(getattr(event, name) == value for name, value in fields.items())]


def _suggested(game):
    return game.decision.suggest()
