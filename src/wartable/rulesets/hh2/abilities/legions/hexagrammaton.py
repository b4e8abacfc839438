"""Which wing's benefits a unit of Dark Angels has."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact, table_fact
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.legions.terms import Legion, LegionRoutine, Wing

RULE = "The Hexagrammaton"
CHOSEN = Note("wing in effect", Lasts.BATTLE)
"""An index into the wings."""
_WINGS = tuple(Wing)


def wings_in(battle: HeresyBattle, unit: Unit) -> list[Wing]:
    """The wings of a unit's models, that of its commonest kind first."""
    return list(
        dict.fromkeys(wing for model in battle.kinds(unit) for wing in Wing if battle.allows(model, wing.member))
    )


def wing_in_effect(battle: HeresyBattle, unit: Unit) -> Wing | None:
    """The wing last chosen, if the unit still has it, or else its commonest. A unit of passengers has none."""
    if unit.inside is not None or not all_have(battle, unit, Legion.DARK_ANGELS.trait):
        return None
    wings, chosen = wings_in(battle, unit), CHOSEN.of(unit)
    return _WINGS[chosen] if chosen is not None and _WINGS[chosen] in wings else next(iter(wings), None)


@routine(LegionRoutine.CHOOSE_A_WING)
def _choose_a_wing(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    wings = wings_in(battle, unit)
    if unit.player == battle.state.active and len(wings) > 1:
        choices = [(Option(wing.value, unit=unit.id), wing) for wing in wings]
        prompt = f"Choose the wing whose benefits {battle.name(unit)} has"
        wing = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)
        battle.note(unit, CHOSEN, _WINGS.index(wing))
        battle.tell(Noted(f"fights as the {wing}", unit.id, rule=RULE))


def _register(wing: Wing) -> None:
    model_fact(wing.member)(lambda battle, model: bool(battle.allows(model, wing.member)))
    table_fact(wing.in_effect)(lambda battle, unit: wing_in_effect(battle, unit) is wing)


for _wing in Wing:
    _register(_wing)
