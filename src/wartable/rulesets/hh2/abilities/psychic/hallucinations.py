"""Hallucinations: a unit that is hit takes a Pinning test, with the number of hits added to the roll."""

from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import Declared, Rolled, Tested, WeaponUsed
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.psychic.checks import passes
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.leadership import leadership, leadership_test
from wartable.rulesets.hh2.morale import pin
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import Power
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import Act, Fact

RULE = Power.HALLUCINATIONS.value


@routine(Power.HALLUCINATIONS)
def _hallucinate(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """The hits change the roll and not the Leadership, so being Stubborn is no help against them."""
    hits = _hits_on(battle, unit)
    if not hits or battle.printed(unit.models[0], Stat.HP):
        return
    if battle.allows(unit, Act.PASS_PINNING_TESTS):
        yield from leadership_test(battle, unit, Fact.PINNING_TEST, why=RULE)
        return
    value, modifiers = leadership(battle, unit, frozenset({Fact.PINNING_TEST}))
    faces = yield from throw(battle, unit.player, "leadership", 2)
    against = max(0, value - hits)
    passed, because = passes(faces, against), (f"{RULE}: +{hits} to the roll", *modifiers)
    battle.tell(Tested(unit.id, passed, tuple(faces), against, because, rule=Fact.PINNING_TEST.value))
    if not passed:
        yield from pin(battle, unit, rule=RULE)


def _hits_on(battle: HeresyBattle, unit: Unit) -> int:
    """The hits that such weapons have scored in the latest Shooting Attack on a unit."""
    total = of_this_weapon = 0
    for event in reversed(battle.events):
        if isinstance(event, Declared) and unit.id in event.targets:
            break
        if isinstance(event, Rolled) and event.purpose == Roll.HIT:
            of_this_weapon += event.passed or 0
        elif isinstance(event, WeaponUsed):
            total += of_this_weapon if event.target == unit.id and _haunts(battle, event) else 0
            of_this_weapon = 0
    return total


def _haunts(battle: HeresyBattle, used: WeaponUsed) -> bool:
    modes = (mode for model in used.models for weapon in battle.profiles[model].weapons for mode in weapon.modes)
    return any(mode.name == used.weapon and RULE in mode.rules for mode in modes)
