"""Umpire actions picked at random, of which many cannot be carried out."""

from wartable.engine import interventions as umpire
from wartable.engine.state import Lasts
from wartable.table.measure import Position


def any_intervention(battle, random):
    model, unit = random.choice(battle.models), random.choice(battle.units)
    casualty = random.choice([each for each in battle.models if each.slain] or [model])
    x, y = (model.position or Position(20, 20)).point
    spot = Position(x + random.uniform(-4, 4), y + random.uniform(-4, 4), 0, random.uniform(0, 360))
    return random.choice(
        [
            umpire.SetWounds(model.id, random.randint(1, 3)),
            umpire.MoveByHand(((model.id, spot),)),
            umpire.RemoveModel(model.id),
            umpire.RestoreModel(casualty.id, spot),
            umpire.AddModifier(unit.id, random.choice(battle.modifiers), random.choice(list(Lasts)).value),
            umpire.RemoveModifier(unit.id, random.choice([*unit.statuses, "Pinned"])),
            umpire.ChangeScore(unit.player, random.choice([-1, 2])),
        ]
    )
