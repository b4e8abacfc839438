"""Who may join whom, and what goes with a model when it joins or leaves a unit."""

from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Allow
from wartable.engine.attachments import attached_to, join, part
from wartable.engine.marks import Status
from wartable.engine.state import Marked, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.detachments import legion_named_by
from wartable.rulesets.hh2.lists.legality.reading import has_effect
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.profiles import Stat

CHARACTER = "Independent Character"
TALON = "Dreadnought Talon"
_KEEP_TO_THEIR_OWN = frozenset(
    {"Vehicle", "Dreadnought", "Automata", "Cavalry", "Daemon", "Monstrous Sub-type", "Mechanised Sub-type"}
)
_CORRUPTED = "Corrupted Sub-type"


def all_may(battle: HeresyBattle, unit: Unit, act: str) -> bool:
    """Whether a unit has models, and a rule allows something to every one."""
    return bool(unit.models) and all(battle.allows(model, act) for model in battle.kinds(unit))


def is_independent(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is made up of models that may join and leave others."""
    return all_may(battle, unit, Company.COME_AND_GO)


def leader_of(battle: HeresyBattle, unit: Unit) -> Unit | None:
    """The character whose Retinue a unit is."""
    sheet = battle.datasheets[unit.id]
    is_retinue = sheet.parent is not None and (
        role_named(sheet.role) is Role.RETINUE or has_effect(sheet.models[0], Allow(Company.GUARD_A_LEADER))
    )
    return battle.parent(unit) if is_retinue else None


def bought_with(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The other units of the same choice that have models: the rest of a Talon or of a Tercio."""

    def choice(each: Unit) -> object:
        return each.player, battle.datasheets[each.id].detachment, battle.datasheets[each.id].slot

    if not battle.datasheets[unit.id].slot:
        return []
    return [other for other in battle.units if other is not unit and other.models and choice(other) == choice(unit)]


def welcomes(battle: HeresyBattle, host: Unit, unit: Unit) -> bool:
    """Whether a unit's models are of a sort that may be part of another."""
    if host is unit or host.player != unit.player or not host.models or battle.forbids(host, Company.BE_JOINED):
        return False
    exclusive = {rule for model in battle.kinds(host) for rule in battle.profiles[model].rules} & _KEEP_TO_THEIR_OWN
    is_structure = "Vehicle" not in exclusive and not battle.printed(host.models[0], Stat.T)
    if _keeps_to_its_legion(battle, unit, host) or _keeps_to_its_legion(battle, host, unit):
        return False
    if any(_CORRUPTED in battle.rules_with_grants(model) for model in battle.kinds(host)) and any(
        {_CORRUPTED, "Daemon"}.isdisjoint(battle.rules_with_grants(model)) for model in battle.kinds(unit)
    ):
        return False
    shuns = battle.forbids(host, Company.MIX)
    return not is_structure and all(
        exclusive <= set(battle.profiles[model].rules) and (not shuns or battle.forbids(model, Company.MIX))
        for model in battle.kinds(unit)
    )


def _keeps_to_its_legion(battle: HeresyBattle, unit: Unit, other: Unit) -> bool:
    """Whether a model of a unit is barred from the company of some model of another."""

    def legion(model: int) -> str:
        return spelling(next(filter(None, map(legion_named_by, battle.profiles[model].rules)), ""))

    aloof = (model for model in battle.kinds(unit) if battle.forbids(model, Company.JOIN_ANOTHER_LEGION))
    return any(legion(model) != legion(each) for model in aloof for each in battle.kinds(other))


def enlist(battle: HeresyBattle, unit: Unit, host: Unit, *, rule: str) -> None:
    """A unit joins another. What was affecting it stays on its own models, and does not spread."""
    for model in battle.models_of(unit):
        _copy_statuses(battle, unit, model, but=host, rule=rule)
    for name, mark in list(unit.statuses.items()):
        battle.lift(unit, Status(name, mark.lasts), rule=rule)
    join(battle, unit, host, rule=rule)


def detach(battle: HeresyBattle, unit: Unit, host: Unit, *, rule: str) -> None:
    """A unit that had joined another is its own again. What was affecting them stays on both."""
    marks = Marked(statuses=dict(host.statuses))
    unit.notes.update(host.notes)
    part(battle, unit, host, rule=rule)
    _copy_statuses(battle, marks, unit, but=unit, rule=rule)


def disperse(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """Split up a unit that was one only so as to deploy. Returns the units that it has become."""
    followers = attached_to(battle, unit) if all_may(battle, unit, Company.DEPLOY_AS_ONE) else []
    for follower in followers:
        detach(battle, follower, unit, rule=TALON)
    return [each for each in (unit, *followers) if each.models]


def release_survivors(battle: HeresyBattle) -> bool:
    """Characters who have outlived the unit that they joined become units of one. Says whether there were any."""
    lost = [
        host
        for host in battle.units
        if all(battle.own_unit(model) is not host for model in host.models) and is_independent(battle, host)
    ]
    for host in lost:
        for character in attached_to(battle, host):
            detach(battle, character, host, rule=CHARACTER)
    return bool(lost)


def _copy_statuses(battle: HeresyBattle, source: Marked, destination: Marked, *, but: Marked, rule: str) -> None:
    for name, mark in source.statuses.items():
        if name not in but.statuses:
            battle.give(destination, Status(name, mark.lasts, mark.shown), rule=rule)
            destination.statuses[name] = mark
