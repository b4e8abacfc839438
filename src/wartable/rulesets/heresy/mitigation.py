"""Why a model's Damage Mitigation does not work against a wound."""

from wartable.effects.conditions import Situation, barred_by
from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import DEFENCE, Mitigate


def mitigation_denied(index: EffectIndex, situation: Situation) -> list[tuple[str, str]]:
    """Each rule among a model's effects that would mitigate a wound and may not, with the reason."""
    barred = [
        (each.rule, f"it does not work against {trait}")
        for each in index.at(DEFENCE)
        if isinstance(each.effect, Mitigate) and (trait := barred_by(each.effect.when, situation))
    ]
    overruled = index.overruled(DEFENCE)
    return barred + [(each.rule, f"{by} denies it") for each, by in overruled if isinstance(each.effect, Mitigate)]
