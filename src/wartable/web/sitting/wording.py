"""Umpire actions in words, for the players who are asked to agree to them."""

from collections import Counter
from typing import assert_never

from wartable.engine import interventions as umpire
from wartable.engine.battle import Battle
from wartable.engine.interventions import Intervention
from wartable.engine.narration.lines import counted
from wartable.engine.narration.names import Names
from wartable.engine.retelling import muster_of


def in_words(battle: Battle, intervention: Intervention) -> str:
    """What an action would do. Its ids have been found to exist."""
    names = Names(battle.setup, muster_of(battle.events))

    def model_of_unit(model: int) -> str:
        return f"{names.model(model)} of {names.unit(battle.model_cards[model].unit).text}"

    match intervention:
        case umpire.SetWounds(model, wounds, part):
            left = counted(wounds, battle.model_cards[model].measure)
            return f"Leave {f'the {part} of ' if part else ''}{model_of_unit(model)} with {left}"
        case umpire.SetShields(model, shields):
            return f"Leave {model_of_unit(model)} with {counted(shields, 'shield')} up"
        case umpire.MoveByHand(places):
            moved = Counter(names.unit(battle.models[model].unit).text for model, _ in places)
            return "Move " + " and ".join(f"{counted(count, 'model')} of {unit}" for unit, count in moved.items())
        case umpire.RemoveModel(model):
            return f"Remove {model_of_unit(model)}"
        case umpire.RestoreModel(model):
            return f"Put {model_of_unit(model)} back on the table"
        case umpire.AddModifier(unit, modifier, lasts):
            return f"Give {names.unit(unit).text} {battle.modifier_named(modifier)} until the end of the {lasts}"
        case umpire.RemoveModifier(unit, modifier):
            return f"End {modifier} on {names.unit(unit).text}"
        case umpire.ChangeScore(player, by):
            return f"{'Give' if by > 0 else 'Take'} {abs(by)} VP {'to' if by > 0 else 'from'} {names.armies[player]}"
        case _:
            assert_never(intervention)
