"""The order in which a unit's models are suggested for its wounds, to their own player and to the enemy."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from wartable.engine.battle import Battle
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.heresy.battle import AgeOfDarknessBattle


def choose_victim(battle: Battle, unit: Unit, models: Iterable[int], *, rule: str) -> Procedure[int]:
    """A unit's player chooses which of some of its models takes a wound. The first is the suggestion."""
    prompt = "Choose the model that takes the next wound"
    return choose(_among(battle, models), player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)


def pick_out(
    battle: AgeOfDarknessBattle[Any, Any, Any],
    attacker: Unit,
    models: Iterable[int],
    ranks: Iterable[int],
    *,
    rule: str,
) -> Procedure[int]:
    """The attacker chooses. The suggestion is a leader, then the rarest sort in `ranks`, then the nearest to death."""
    alike = Counter(battle.profiles[model] for model in ranks)

    def rank(model: int) -> tuple[bool, int, int]:
        return not battle.model_cards[model].leader, alike[battle.profiles[model]], battle.models[model].wounds

    choices, prompt = _among(battle, sorted(models, key=rank)), "Choose the enemy model that takes the next wound"
    return choose(choices, player=attacker.player, rule=rule, prompt=prompt, unit=attacker.id, routine=True)


def least_missed_first(
    battle: AgeOfDarknessBattle[Any, Any, Any],
    unit: Unit,
    models: Sequence[int],
    precious: Collection[int],
    risk: Callable[[int], float],
) -> list[int]:
    """The rank and file before leaders, none that holds the unit together, the best protected, then the outermost.

    `risk` gives the chance that the wound gets through to a model.
    """
    if len(models) == 1 or not battle.on_table(unit):
        return sorted(models, key=lambda model: battle.model_cards[model].leader)
    linchpins = battle.coherency(unit).linchpins(battle.field, battle.standing(unit))
    alike = Counter(battle.profiles[model] for model in unit.models)
    centre = battle.field.middle_of(unit.models)

    def worth(model: int) -> tuple[bool, bool, bool, float, int, float]:
        is_leader, out = (
            battle.model_cards[model].leader,
            round(math.dist(centre, battle.field.position(model).point), 3),
        )
        return is_leader, model in precious, model in linchpins, risk(model), -alike[battle.profiles[model]], -out

    return sorted(models, key=worth)


def _among(battle: Battle, models: Iterable[int]) -> list[tuple[Option, int]]:
    return [(Option(battle.model_cards[model].name, model=model), model) for model in models]
