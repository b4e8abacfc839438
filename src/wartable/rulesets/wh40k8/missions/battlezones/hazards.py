"""The harm that a battlezone does."""

from wartable.dice import D3, D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.doing import MORTAL_WOUNDS
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k


def worth_to(battle: Battle40k, player: int, unit: Unit, wounds: float) -> float:
    """What a player gains if a unit of either side suffers some mortal wounds."""
    return mortal_harm(battle, unit, wounds) * (1 if battle.are_enemies(player, unit.player) else -1)


def suffer_d3(battle: Battle40k, unit: Unit, rule: str, *, rolled_by: int | None = None) -> Procedure[None]:
    """A unit suffers D3 mortal wounds, which its own player rolls unless another is named."""
    player, who = (unit.player, unit) if rolled_by is None else (rolled_by, rolled_by)
    count = yield from rolls.roll(
        battle, who, D3, MORTAL_WOUNDS, rule=rule, worth=lambda total: worth_to(battle, player, unit, total)
    )
    yield from inflict_mortal_wounds(battle, unit, count, rule=rule)


def run_a_risk(battle: Battle40k, unit: Unit, rule: str, fate: str) -> Procedure[None]:
    """On a roll of 1, a unit meets a fate and suffers D3 mortal wounds."""
    face = yield from rolls.roll(
        battle, unit, D6, "hazard", rule=rule, worth=lambda face: -mortal_harm(battle, unit, D3.mean) * (face == 1)
    )
    if face == 1:
        battle.tell(Noted(fate, unit.id, rule=rule))
        yield from suffer_d3(battle, unit, rule)
