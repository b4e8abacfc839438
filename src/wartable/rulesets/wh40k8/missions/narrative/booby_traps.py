"""What Traps and Proximity Mines have in common."""

from wartable.engine import rolling
from wartable.engine.decisions import Procedure
from wartable.engine.events import Rolled
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import sacrifice
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left

SLAIN_ON = 6


def spring_a_trap(battle: Battle40k, ploy: MissionStratagem, unit: Unit, occasion: str) -> Procedure[None]:
    """Offer a unit's opponent a die for each of its models. For each 6, a model of its player's choice is slain."""
    player, rule = battle.opponents(unit.player)[0], ploy.stratagem.name
    prompt = f"{battle.name(unit)} {occasion}. Roll a die for each of its models, and slay one for each 6?"
    if (yield from ploy.offer(battle, player, prompt, lambda: points_left(battle, unit) / 6, unit)):
        faces = yield from rolling.throw(battle, player, "trap", len(unit.models))
        slain = faces.count(SLAIN_ON)
        battle.tell(Rolled("trap", player, tuple(faces), unit.id, need=SLAIN_ON, passed=slain, rule=rule))
        for _ in range(slain):
            yield from sacrifice(battle, unit, rule=rule)
