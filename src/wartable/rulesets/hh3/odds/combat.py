"""A whole round of combat: both sides' blows, the winner, and the loser's Leadership Check."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from msgspec import structs

from wartable.effects.in_force import modified
from wartable.engine.state import Unit
from wartable.odds.answer import Combat, Fate, Losses, Odds
from wartable.odds.exchange import Exchange, Fighter, exchange
from wartable.odds.loadouts import Use, volleys_of
from wartable.odds.target import Survivors
from wartable.rulesets.hh3.assault.combats import BEATEN, head_count, spokesmen
from wartable.rulesets.hh3.assault.melee_weapons import IN_MELEE, arsenal, melee_aim
from wartable.rulesets.hh3.assault.stomps import STOMP, STOMPS
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity
from wartable.rulesets.hh3.attacks.hazards import hazard_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, nerve
from wartable.rulesets.hh3.odds.melee import Striking
from wartable.rulesets.hh3.odds.quarry import Quarry
from wartable.rulesets.hh3.odds.trial import Trial
from wartable.rulesets.hh3.odds.uses import Always
from wartable.rulesets.hh3.profiles import Stat, WeaponProfile
from wartable.rulesets.hh3.statuses import is_at_risk
from wartable.rulesets.hh3.terms import ROUTED

ALL_ENGAGED = "Every model is engaged. There are no volleys, Reactions, Challenges or Swarm Assaults."


def melee_weapons_of(battle: Battle3e, units: Sequence[Unit]) -> set[WeaponProfile]:
    """All that some units could fight with."""
    return {weapon for unit in units for model in battle.kinds(unit) for weapon in arsenal(battle, model)}


def fought(trial: Trial) -> Odds:
    """Each side chooses its weapons as it would if it were not struck back. A Titan answers with its feet."""
    theirs, found = trial.quarry, trial.explained()
    assert isinstance(theirs, Quarry)
    battle, target = theirs.battle, theirs.unit
    ours = Quarry(battle, melee_aim(battle, trial.unit), in_combat=True)
    if battle.is_titan(target) and not battle.forbids(trial.unit, AssaultAct.BE_STOMPED):
        return structs.replace(found, own_losses=_stomped(ours), struck_back=True)
    if battle.is_vehicle(target) or battle.is_vehicle(trial.unit):
        return structs.replace(found, assumptions=(*found.assumptions, "A Vehicle strikes no blows."))
    answer = Trial.of(target, ours, Striking(target, ours, melee_weapons_of(battle, [target])), in_order=True)
    blows = exchange(Fighter(ours.butt, trial.uses, ours.standing), Fighter(theirs.butt, answer.uses, theirs.standing))
    inexact = dict.fromkeys([*trial.approximations, *answer.approximations, *map(str, sorted(blows.shortcuts))])
    return structs.replace(
        found,
        **structs.asdict(blows.losses(1)),
        own_losses=blows.losses(0),
        struck_back=True,
        combat=_combat(battle, (ours, theirs), blows),
        approximations=tuple(inexact),
    )


def _stomped(quarry: Quarry) -> Losses:
    stomps = replace(hazard_of(quarry.battle, quarry.aim, STOMP, IN_MELEE), shots=STOMPS)
    return quarry.butt.outcome(volleys_of([Use("Stomps", (0,), Always(stomps))])).losses


def _combat(battle: Battle3e, sides: tuple[Quarry, Quarry], blows: Exchange) -> Combat:
    """How a round ends, given the chances of what its blows leave."""

    @cache
    def verdict(*survivors: Survivors) -> tuple[int | None, float]:
        left = [side.standing(each) for side, each in zip(sides, survivors, strict=True)]
        if not all(left):
            return next((side for side, models in enumerate(left) if models), None), 0.0
        lead = _points(battle, left[0], sides[1], left[1]) - _points(battle, left[1], sides[0], left[0])
        loser = int(lead > 0)
        return (1 - loser, _routs(battle, sides[loser].unit, left[loser], abs(lead))) if lead else (None, 0.0)

    wins, breaks, draws = [0.0, 0.0], [0.0, 0.0], 0.0
    for a, b in np.argwhere(blows.chances > 0).tolist():
        chance = float(blows.chances[a, b])
        winner, routs = verdict(blows.sides[0].survivors[a], blows.sides[1].survivors[b])
        if winner is None:
            draws += chance
        else:
            wins[winner] += chance
            breaks[1 - winner] += chance * routs
    attacker, target = (Fate(wins=won, breaks=broke) for won, broke in zip(wins, breaks, strict=True))
    return Combat(attacker=attacker, target=target, draws=draws)


def _points(battle: Battle3e, ours: list[int], enemy: Quarry, theirs: list[int]) -> int:
    """Combat Resolution Points: for each model slain, for having more left, and for wargear."""
    wargear = [each for model in ours for each in battle.in_force(model, AssaultQuantity.RESOLUTION_POINTS)]
    has_more = head_count(battle, ours) > head_count(battle, theirs)
    return len(enemy.models) - len(theirs) + has_more + modified(0, wargear)


def _routs(battle: Battle3e, unit: Unit, left: list[int], margin: int) -> float:
    if not is_at_risk(battle, unit, ROUTED):
        return float(ROUTED.on(unit))
    best = max(nerve(battle, unit, Stat.LD, BEATEN, [model]).value for model in spokesmen(battle, left))
    return 1 - chance_to_pass(best - margin) if best else 1.0
