"""What Traps and Proximity Mines have in common."""

from wartable.effects.attack import FACES, Check
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import sacrifice
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.rolls import roll_check

SLAIN_ON = 6


def spring_a_trap(battle: Battle40k, ploy: MissionStratagem, unit: Unit, occasion: str) -> Procedure[None]:
    """Offer a unit's opponent a die for each of its models. For each 6, a model of its player's choice is slain."""
    player, rule = battle.opponents(unit.player)[0], ploy.stratagem.name
    prompt = f"{battle.name(unit)} {occasion}. Roll a die for each of its models, and slay one for each 6?"
    if (yield from ploy.offer(battle, player, prompt, lambda: points_left(battle, unit) / 6, unit)):
        check = Check("trap", rule, SLAIN_ON, tuple(face >= SLAIN_ON or None for face in FACES))
        stake = points_left(battle, unit) / len(unit.models)
        dice = yield from roll_check(battle, unit, check, unit.models, stake=lambda: stake, by=player)
        for _ in range(sum(die.outcome is not None for die in dice)):
            yield from sacrifice(battle, unit, rule=rule)
