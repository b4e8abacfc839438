"""Interceptor, the Reaction to an enemy's arrival from Reserve."""

from msgspec.structs import replace

from wartable.effects.vocabulary import Forbid
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.foes import is_giant
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.reserves.borrowed_guns import with_a_borrowed_gun
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.reactions.allotment import REACTIONS_MADE, RULE, Reaction, make_reaction, reactions_left
from wartable.rulesets.hh2.reactions.shot_at import shooting_reaction
from wartable.rulesets.hh2.terms import Act

INTERCEPTOR = "Interceptor"


def intercept(battle: HeresyBattle, arrivals: list[Unit]) -> Procedure[None]:
    """Enemy units may each shoot at one of some arrivals, for as long as their player can pay for it."""
    for player in battle.opponents(arrivals[0].player) if arrivals else ():
        while chosen := (yield from _choose(battle, player, arrivals)):
            unit, target, reaction = chosen
            if rule := battle.allows(unit, Arrival.INTERCEPT_FREELY):
                battle.tell(Noted("reacts at no cost", unit.id, rule=rule))
            else:
                battle.tally(battle.state.players[player], REACTIONS_MADE)
            yield from make_reaction(battle, unit, target, reaction)


def _choose(battle: HeresyBattle, player: int, arrivals: list[Unit]) -> Procedure[tuple[Unit, Unit, Reaction] | None]:
    choices: list[tuple[Option, tuple[Unit, Unit, Reaction] | None]] = [(Option("Do not react", Intent.PASS), None)]
    can_pay = reactions_left(battle, player)
    for unit in battle.units_of(player):
        is_free = bool(battle.allows(unit, Arrival.INTERCEPT_FREELY))
        if REACTIONS_MADE.on(unit) or not (is_free or can_pay):
            continue
        for target in (each for each in arrivals if battle.on_table(each) and _may_intercept(battle, unit, each)):
            ways = shooting_reaction, with_a_borrowed_gun
            for reaction in (each for way in ways for each in way(battle, unit, target, INTERCEPTOR)):
                text = f"{reaction.option.label} at {battle.name(target)}{', at no cost' * is_free}"
                choices.append((replace(reaction.option, label=text), (unit, target, reaction)))
    return choose(choices, player=player, rule=RULE, prompt="React to the arrival?")


def _may_intercept(battle: HeresyBattle, unit: Unit, target: Unit) -> bool:
    """A rule that bars other Reactions may itself allow this one."""
    facts = frozenset(AssaultFact.FACING_A_GIANT for model in battle.kinds(target) if is_giant(battle, model))
    bars = {
        each.rule
        for model in battle.kinds(unit)
        for each in battle.in_force(model, Act.REACT, facts)
        if isinstance(each.effect, Forbid)
    }
    return bars <= {battle.allows(unit, Arrival.INTERCEPT_REGARDLESS)}
