"""The facts and procedures of the Legions' Warlord Traits."""

from collections import Counter

from wartable.dice import D6
from wartable.effects.attack import Wound
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.dread import GAINED_FEAR
from wartable.rulesets.hh2.abilities.legions.hexagrammaton import wings_in
from wartable.rulesets.hh2.abilities.legions.members import any_has, bearers, has, opponents_in_combat
from wartable.rulesets.hh2.assault.terms import MADE_A_CHARGE, OPPONENT, WAS_CHARGED
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import COMBAT, OBJECTIVE_REACH, model_fact, table_fact
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.allotment import REACTIONS_MADE, reactions_left
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.legions.command_terms import (
    DARK_GODS,
    FAVOURED,
    FLAYMASTER,
    MARSHAL_OF_THE_CROWN,
    SOLAR_MARSHAL,
    CommandRoutine,
    TraitFact,
)
from wartable.rulesets.hh2.special_rules.legions.terms import MOST_FEAR
from wartable.rulesets.hh2.terms import LOCKED, Fact
from wartable.rulesets.hh2.wounds import Exposure, allocate
from wartable.table.ranges import reached_from
from wartable.table.sight import can_see

HIGHEST_LEADERSHIP = 10
TANKS_SKILL = 4
SPURNED_ON, HEALED_ON = 1, 6
MARSHALS_REACTION_MADE = Note("has made the Solar Marshal's Reaction", Lasts.TURN)
FLAYED = Note("has been counted as a trophy", Lasts.BATTLE)
_ANY_DISTANCE = 1000.0


def _is_traitor(battle: HeresyBattle, unit: Unit) -> bool:
    return battle.setup.armies[unit.player].allegiance.casefold() == "traitor"


def _led_by(battle: HeresyBattle, player: int, trait: str) -> Unit | None:
    return next((unit for unit in battle.units if unit.player == player and any_has(battle, unit, trait)), None)


@table_fact(TraitFact.FIGHTING_TRAITORS)
def _fighting_traitors(battle: HeresyBattle, unit: Unit) -> bool:
    return LOCKED.on(unit) and any(_is_traitor(battle, enemy) for enemy in opponents_in_combat(battle, unit))


@table_fact(TraitFact.CLASHED_WITH_TRAITOR_ASTARTES)
def _clashed_with_traitor_astartes(battle: HeresyBattle, unit: Unit) -> bool:
    def clashed(charger: Unit, charged: Unit) -> bool:
        return MADE_A_CHARGE.on(charger) and WAS_CHARGED.on(charged)

    return any(
        (clashed(unit, enemy) or clashed(enemy, unit))
        and _is_traitor(battle, enemy)
        and any_has(battle, enemy, "Legiones Astartes")
        for enemy in opponents_in_combat(battle, unit)
    )


@table_fact(TraitFact.HOLDING_GROUND)
def _holding_ground(battle: HeresyBattle, unit: Unit) -> bool:
    if not battle.on_table(unit):
        return False
    field, zone = battle.field, battle.zone_of(unit.player)
    to_markers = (reached_from(field, marker.point, unit.models, OBJECTIVE_REACH) for marker in battle.state.markers)
    at_home = zone is not None and bool((field.gaps_to(zone.outline, unit.models) < 0).any())
    return at_home or any(to_markers)


@table_fact(TraitFact.DUG_IN)
def _dug_in(battle: HeresyBattle, unit: Unit) -> bool:
    if unit.inside is not None:
        return has(battle, unit.inside, "Building", "Fortification")
    areas = battle.ground.areas
    return bool(areas and battle.on_table(unit) and battle.field.in_terrain(unit.models, areas).all(axis=0).any())


@model_fact(TraitFact.SEES_THE_MARSHAL)
def _sees_the_marshal(battle: HeresyBattle, model: int) -> bool:
    unit = battle.unit_of(model)
    retinue = _led_by(battle, unit.player, MARSHAL_OF_THE_CROWN)
    if retinue is None or battle.printed(model, Stat.LD) >= HIGHEST_LEADERSHIP:
        return False
    marshals = bearers(battle, retinue, MARSHAL_OF_THE_CROWN)
    if not any(battle.allows(marshals[0], wing.member) for wing in wings_in(battle, unit)):
        return False
    both_present = battle.on_table(unit) and battle.on_table(retinue)
    return unit is retinue or (both_present and can_see(battle.field, unit.models, marshals, _ANY_DISTANCE))


@model_fact(TraitFact.SKILL_IS_PRINTED)
def _skill_is_printed(battle: HeresyBattle, model: int) -> bool:
    """Rosters give the tank a profile of its own, in which its Ballistic Skill is already raised."""
    return battle.printed(model, Stat.BS) > TANKS_SKILL


# Solar Marshal


@table_fact(TraitFact.MARSHALS_REACTION_UNSPENT)
def _marshals_reaction_unspent(battle: HeresyBattle, unit: Unit) -> bool:
    return battle.on_table(unit) and not MARSHALS_REACTION_MADE.on(battle.state.players[unit.player])


@table_fact(TraitFact.ONLY_THE_MARSHAL_MAY_REACT)
def _only_the_marshal_may_react(battle: HeresyBattle, unit: Unit) -> bool:
    if not REACTIONS_MADE.on(battle.state.players[unit.player]):
        return False
    retinue = _led_by(battle, unit.player, SOLAR_MARSHAL)
    if retinue is None or retinue is unit or REACTIONS_MADE.on(retinue):
        return False
    return _marshals_reaction_unspent(battle, retinue) and reactions_left(battle, unit.player) == 1


@routine(CommandRoutine.COUNT_THE_MARSHALS_REACTION)
def _count_the_marshals_reaction(battle: HeresyBattle, unit: Unit) -> None:
    """A Reaction by his unit is the extra one only if the army had no other to spare."""
    if REACTIONS_MADE.on(unit) and not reactions_left(battle, unit.player):
        battle.note(battle.state.players[unit.player], MARSHALS_REACTION_MADE)


# Chosen by Dark Gods, and Flaymaster


@routine(CommandRoutine.TEMPT_THE_GODS)
def _tempt_the_gods(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if unit.player != battle.state.active:
        return
    warlord = battle.models[bearers(battle, unit, DARK_GODS)[0]]
    battle.lift(warlord, FAVOURED, rule=DARK_GODS)
    choices = [(Option("Roll for their favour", unit=unit.id), True), (Option("Do not roll", Intent.PASS), False)]
    if warlord.wounds == 1 or not battle.on_table(unit):
        choices.reverse()
    if not (yield from choose(choices, player=unit.player, rule=DARK_GODS, prompt="Tempt the gods?", unit=unit.id)):
        return
    face = yield from roll(battle, unit, D6, "favour", rule=DARK_GODS)
    if face == SPURNED_ON:
        exposure = Exposure(unit, within_reach=lambda: [warlord.id], rule=DARK_GODS)
        yield from allocate(battle, Counter({Wound(0, None, frozenset({Fact.UNSAVABLE})): 1}), exposure)
        return
    battle.give(warlord, FAVOURED, rule=DARK_GODS)
    if face == HEALED_ON:
        battle.heal(warlord, 1, rule=DARK_GODS)


@routine(CommandRoutine.TAKE_TROPHIES)
def _take_trophies(battle: HeresyBattle, unit: Unit) -> None:
    warlord = battle.models[bearers(battle, unit, FLAYMASTER)[0]]
    if not COMBAT.on(unit):
        return
    rivals = [each for each in battle.models if each.slain and OPPONENT.of(each) == warlord.id and not FLAYED.on(each)]
    for rival in rivals:
        battle.note(rival, FLAYED)
    left_none = not any(enemy.models for enemy in opponents_in_combat(battle, unit))
    before = GAINED_FEAR.of(warlord) or 1
    if (fear := min(MOST_FEAR, before + len(rivals) + left_none)) > before:
        battle.note(warlord, GAINED_FEAR, fear)
        battle.tell(Noted(f"has a Warlord with Fear ({fear})", unit.id, rule=FLAYMASTER))
