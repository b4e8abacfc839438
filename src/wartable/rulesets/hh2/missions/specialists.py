"""Assigning Apothecaries, Techmarines and their like to the units that they serve for the whole battle."""

from wartable.armies.printed import mentions
from wartable.effects.rulebook import name_and_argument
from wartable.effects.vocabulary import Forbid
from wartable.engine.attachments import attached_to, join
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import LEFT_OFF
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import welcomes
from wartable.rulesets.hh2.missions.pairing import holds_back
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.profiles import ModelProfile
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act

ASSIGNED = Note("is assigned to a unit", Lasts.BATTLE)
STEEDS = ("Spatha", "Scimitar")
WARGEAR_WORDS = (
    *STEEDS,
    *("Armour", "Bomb", "Cloak", "Cameleoline", "Field", "Grenade", "Halo", "Pack", "Scanner", "Shield"),
    *("Standard", "Vexilla", "Vox"),
)
"""A list does not say which of a unit's rules are wargear, which a specialist does not share. These names are."""
_LEGIONS = ("Legiones Astartes", "Legiones Hereticus")


def assign(battle: HeresyBattle, specialist: Unit) -> Procedure[None]:
    """Its player picks a unit for a specialist, which then has that unit's special rules and sub-types."""
    rule = battle.allows(specialist, Company.BE_ASSIGNED)
    hosts = [host for host in battle.units if _may_serve(battle, specialist, host, rule)]
    if not hosts:
        battle.tell(NotApplied("no unit can take it, so it fights alone", specialist.id, rule=rule))
        return
    hosts.sort(key=lambda host: (holds_back(battle, specialist, host), -battle.unit_cards[host.id].points))
    choices = [(Option(f"Join {battle.name(host)}", Intent.JOIN, specialist.id, host.id), host) for host in hosts]
    prompt = f"Assign {battle.name(specialist)} to a unit"
    host = yield from choose(choices, player=specialist.player, rule=rule, prompt=prompt, unit=specialist.id)
    for model in battle.models_of(specialist):
        for shared in _shared_rules(battle, host):
            if shared not in battle.profiles[model.id].rules:
                battle.give(model, Status(shared, Lasts.BATTLE))
    battle.note(specialist, ASSIGNED)
    join(battle, specialist, host, rule=rule)


def _may_serve(battle: HeresyBattle, specialist: Unit, host: Unit, rule: str) -> bool:
    own, sheet = battle.datasheets[specialist.id], battle.datasheets[host.id]
    if LEFT_OFF.on(host) or own.detachment != sheet.detachment or not welcomes(battle, host, specialist):
        return False
    if any(rule == battle.allows(model, Company.BE_ASSIGNED) for model in host.models) or (
        battle.allows(host, Company.BE_ASSIGNED) and not attached_to(battle, host)
    ):
        return False
    if battle.allows(host, Company.COME_AND_GO) or any("Unique" in each.sub_types for each in sheet.models):
        return False
    if battle.allows(specialist, Company.SERVE_ANY_INFANTRY):
        return all(each.unit_type == "Infantry" for each in sheet.models)
    return all(_are_alike(own.models[0], each) for each in sheet.models)


def _are_alike(specialist: ModelProfile, other: ModelProfile) -> bool:
    in_terminator_armour = any(mentions(rule, ["Terminator Armour"]) for rule in other.rules)
    on_foot = other.unit_type == "Infantry" and not in_terminator_armour
    steed = _steed(specialist)
    return _legions(specialist) == _legions(other) and (steed == _steed(other) if steed else on_foot)


def _steed(model: ModelProfile) -> str:
    return next((steed for steed in STEEDS if any(steed in rule for rule in model.rules)), "")


def _legions(model: ModelProfile) -> set[str]:
    return {rule for rule in model.rules if name_and_argument(rule)[0] in _LEGIONS}


def _shared_rules(battle: HeresyBattle, host: Unit) -> list[str]:
    first, *others = battle.datasheets[host.id].models
    return [
        rule
        for rule in first.rules[1:]
        if all(rule in other.rules for other in others)
        and not mentions(rule, WARGEAR_WORDS)
        and not any(each.effect in (Forbid(Company.MIX), Forbid(Act.CREW)) for each in RULEBOOK.effects(rule))
    ]
