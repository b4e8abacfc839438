"""Combat Drugs."""

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.provisos import ABILITY
from wartable.rulesets.wh40k8.abilities.terms import TakesDrugs
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.phrasebook import NAMING
from wartable.rulesets.wh40k8.routines import routine

RULE = "Combat Drugs"
_DRUGS = {
    "Adrenalight": "+1 A",
    "Grave Lotus": "+1 S",
    "Hypex": "+2 M",
    "Painbringer": "+1 T",
    "Serpentin": "+1 WS",
    "Splintermind": "+2 Ld",
}
"""In the order of the die's faces."""
_TAKEN = Note("has units that have taken", Lasts.BATTLE)


@routine(TakesDrugs)
def _dose(battle: Battle40k, model: int, _effect: TakesDrugs, rule: str) -> Procedure[None]:
    """No drug may be picked while another has been taken by fewer units. A roll may give any."""
    unit = battle.unit_of(model)
    army = battle.state.players[unit.player]
    taken = {drug: _TAKEN.about(drug).of(army) or 0 for drug in _DRUGS}
    free = [drug for drug in _DRUGS if taken[drug] == min(taken.values())]
    choices: list[tuple[Option, str | None]] = [(Option(f"{it} ({_DRUGS[it]})", unit=unit.id), it) for it in free]
    choices.append((Option("Roll for it", unit=unit.id), None))
    prompt = f"Choose a drug for {battle.name(unit)}"
    drug = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
    if drug is None:
        face = yield from rolls.roll_for_the_mission(battle, unit.player, D6, ABILITY, rule=rule)
        drug = list(_DRUGS)[face - 1]
    battle.tally(army, _TAKEN.about(drug))
    dose = Status(f"{drug}{NAMING}Characteristic ({_DRUGS[drug]})", Lasts.BATTLE, shown=True, label=drug)
    battle.give(unit, dose, rule=rule)
