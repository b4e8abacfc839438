"""Who may join whom, and what goes with a model when it joins or leaves a unit."""

from wartable.engine.attachments import attached_to, join, part
from wartable.engine.marks import Status
from wartable.engine.state import Mark, Marked, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facts import table_fact
from wartable.rulesets.hh3.movement.terms import KEEP_TO_ITS_OWN, MIXED_FACTIONS, OF_MIXED_FACTIONS
from wartable.rulesets.hh3.statuses import afflict, statuses_of
from wartable.rulesets.hh3.terms import MOVED, Act
from wartable.table.terrain import ALLEGIANCES

RULE = "Joining and Leaving"
COUNTS_AS = {"Paragon": "Infantry"}


def is_independent(battle: Battle3e, unit: Unit) -> bool:
    """Whether a unit is made up of models that may join and leave others."""
    return bool(unit.models) and all(battle.allows(model, Act.JOIN) for model in battle.kinds(unit))


def may_join(battle: Battle3e, unit: Unit, host: Unit) -> bool:
    """Whether a unit's models are of a sort that may be part of another."""
    return not why_not_joined(battle, unit, host)


def why_not_joined(battle: Battle3e, unit: Unit, host: Unit) -> str:
    """Why a unit's models could never be part of another; empty if they could."""
    if host is unit or host.player != unit.player or not host.models:
        return "that is not another unit of its army"
    if not is_independent(battle, unit):
        return "only Command, Specialist and Paragon models join other units"
    if battle.is_vehicle(unit) or battle.is_vehicle(host):
        return "a Vehicle is always a unit of one"
    if _types(battle, unit).isdisjoint(_types(battle, host)):
        return "they are not of the same Type"
    for one, other in ((unit, host), (host, unit)):
        if (rule := battle.allows(one, KEEP_TO_ITS_OWN)) and rule != battle.allows(other, KEEP_TO_ITS_OWN):
            return f"only one of them has {rule}"
    traits = {trait for each in (unit, host) for model in battle.kinds(each) for trait in battle.profiles[model].traits}
    return "Loyalists and Traitors never mix" if traits.issuperset(ALLEGIANCES) else ""


def factions_in(battle: Battle3e, unit: Unit) -> set[str]:
    """The Factions of a unit's models, where they are known."""
    return {battle.datasheets[battle.own_unit(model).id].faction for model in unit.models} - {""}


def enlist(battle: Battle3e, unit: Unit, host: Unit, *, rule: str = RULE) -> None:
    """A unit joins another. Its Tactical Statuses spread to them all, and anything else stays on its own models."""
    spreading, marks = statuses_of(unit), dict(unit.statuses)
    for name, mark in marks.items():
        battle.lift(unit, Status(name, mark.lasts), rule=rule)
        if name not in (MIXED_FACTIONS.name, *host.statuses, *(status.name for status in spreading)):
            for model in battle.models_of(unit):
                _mark(battle, model, name, mark, rule)
    if MOVED.on(unit):
        battle.note(host, MOVED)
    join(battle, unit, host, rule=rule)
    for status in spreading:
        afflict(battle, host, status, rule=rule)
    if len(factions_in(battle, host)) > 1:
        battle.give(host, MIXED_FACTIONS)


def detach(battle: Battle3e, unit: Unit, host: Unit, *, rule: str = RULE) -> None:
    """A unit that had joined another is its own again. What was affecting them stays on both."""
    marks = dict(host.statuses)
    unit.notes.update(host.notes)
    part(battle, unit, host, rule=rule)
    for name, mark in marks.items():
        _mark(battle, unit, name, mark, rule)


def release_survivors(battle: Battle3e) -> None:
    """Models that have outlived the unit that they joined are units of their own again."""
    for host in battle.units:
        if all(battle.own_unit(model) is not host for model in host.models):
            for survivor in attached_to(battle, host):
                detach(battle, survivor, host)


@table_fact(OF_MIXED_FACTIONS)
def _is_mixed(battle: Battle3e, model: int) -> bool:
    return len(factions_in(battle, battle.unit_of(model))) > 1


def _types(battle: Battle3e, unit: Unit) -> set[str]:
    return {COUNTS_AS.get(each, each) for each in (battle.profiles[model].unit_type for model in battle.kinds(unit))}


def _mark(battle: Battle3e, marked: Marked, name: str, mark: Mark, rule: str) -> None:
    battle.give(marked, Status(name, mark.lasts, mark.shown, mark.label), rule=rule)
    marked.statuses[name] = mark
