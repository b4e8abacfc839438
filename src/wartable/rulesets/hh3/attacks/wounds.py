"""From hits to Damage: Wound Tests or Armour Penetration Tests, and then each group of wounds in its turn."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from wartable.dice.expression import halved
from wartable.effects.attack import Check, Defence, Wound
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied, Noted
from wartable.engine.narration.lines import counted
from wartable.engine.rolling import roll_check
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.damage import roll_damage, suffer
from wartable.rulesets.hh3.attacks.foe import part_of
from wartable.rulesets.hh3.attacks.hits import Scored
from wartable.rulesets.hh3.attacks.rolls import ARMOUR_PENETRATION
from wartable.rulesets.hh3.attacks.target_model import RULE, Exposure, choose_group, choose_model
from wartable.rulesets.hh3.attacks.terms import PENETRATION, AttackFact
from wartable.rulesets.hh3.attacks.titan_hits import batter
from wartable.rulesets.hh3.attacks.toll import Toll
from wartable.rulesets.hh3.battle import Battle3e


class Wounds(NamedTuple):
    """Wounds that wait to be allocated, in groups that are alike."""

    groups: Counter[Wound]
    hits: int = 0
    on_a_titan: tuple[tuple[Check[Wound], int], ...] = ()
    """Hits that are tested one by one as they are allocated, since each may change what the next one meets."""


def resolve_hits(
    battle: Battle3e, by: Unit | None, aim: Aim, scored: Scored, *, rule: str = RULE, precious: Collection[int] = ()
) -> Procedure[Toll]:
    """All that follows a group's Hit Tests. The dead stay where they are."""
    wounds = yield from roll_to_wound(battle, by, aim, scored)
    return (yield from allocate(battle, by, aim, wounds, rule=rule, precious=precious))


def roll_to_wound(battle: Battle3e, by: Unit | None, aim: Aim, scored: Scored) -> Procedure[Wounds]:
    """Make the Wound Tests or Armour Penetration Tests for some hits."""
    target = battle.units[aim.target]
    if battle.is_titan(target):
        return Wounds(Counter(), scored.total(), tuple(scored.items()))
    return Wounds((yield from _test_hits(battle, by or target, scored)), scored.total())


def allocate(
    battle: Battle3e, by: Unit | None, aim: Aim, wounds: Wounds, *, rule: str = RULE, precious: Collection[int] = ()
) -> Procedure[Toll]:
    """Resolve some wounds, and then the hits that the unsaved ones bring."""
    unit = battle.units[aim.target]
    exposure, toll = Exposure(unit, by, aim.models, rule, precious, set()), Toll(hits=wounds.hits)
    if wounds.on_a_titan:
        return toll + (yield from batter(battle, part_of(battle, aim), wounds.on_a_titan, exposure))
    groups, is_first = +wounds.groups, True
    toll += Toll(wounds=sum(count for wound, count in groups.items() if AttackFact.GLANCING not in wound.traits))
    brought: Scored = Counter()
    while groups and battle.standing(unit):
        wound = yield from choose_group(groups, exposure, is_first=is_first)
        taken = yield from _resolve_group(battle, wound, groups.pop(wound), exposure)
        if wound.brings and taken.unsaved:
            brought[wound.brings] += taken.unsaved
        toll, is_first = toll + taken, False
    if brought and any(battle.models[model].wounds for model in aim.models or unit.models):
        why = ", ".join(dict.fromkeys(each for check in brought for each in check.rules))
        battle.tell(Noted(f"takes {counted(brought.total(), 'more hit')}", unit.id, rule=why))
        toll += yield from resolve_hits(battle, by, aim, brought, rule=rule, precious=precious)
    return toll


def damage_to_objective(battle: Battle3e, by: Unit, scored: Scored) -> Procedure[int]:
    """The Hull Points that some hits take from a Strategic Target. A Glancing Hit does half Damage."""
    lost = 0
    for wound in (yield from _test_hits(battle, by, scored)).elements():
        damage = yield from roll_damage(battle, by, wound, Defence(damage_roll=wound.damage_roll))
        lost += halved(damage) if AttackFact.GLANCING in wound.traits else damage
    return lost


def _test_hits(battle: Battle3e, by: Unit, scored: Scored) -> Procedure[Counter[Wound]]:
    wounds: Counter[Wound] = Counter()
    for check, count in sorted((+scored).items(), key=lambda each: each[0].automatic):
        if check.automatic:
            wounds += Counter(filter(None, [check.outcomes[-1]] * count))
            verb = "penetrates" if check.roll == PENETRATION else "wounds"
            battle.tell(Noted(f"{verb} automatically with {counted(count, 'hit')}", by.id, rule=check.name))
        elif check.chance:
            dice = yield from roll_check(battle, by, check, range(count))
            wounds.update(die.outcome for die in dice if die.outcome)
        else:
            why = "too well armoured" if check.roll == PENETRATION else "too tough"
            hits = counted(count, "ordinary hit" if len(scored) > 1 else "hit")
            battle.tell(NotApplied(f"the target is {why} for {hits}", by.id, rule=check.name))
    kinds = AttackFact.PENETRATING, AttackFact.GLANCING
    counts = {kind: sum(count for wound, count in wounds.items() if kind in wound.traits) for kind in kinds}
    if told := [counted(count, kind) for kind, count in counts.items() if count]:
        battle.tell(Noted(f"scores {' and '.join(told)}", by.id, rule=ARMOUR_PENETRATION))
    return wounds


def _resolve_group(battle: Battle3e, wound: Wound, count: int, exposure: Exposure) -> Procedure[Toll]:
    """The wounds fall on one Target Model until it dies."""
    toll = Toll()
    while count and (model := (yield from choose_model(battle, wound, exposure))) is not None:
        victim = battle.models[model]
        while count and victim.wounds:
            count -= 1
            for _ in range(wound.repeats):
                toll += (yield from suffer(battle, model, wound, exposure)) if victim.wounds else Toll()
    return toll
