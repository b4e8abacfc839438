"""The harm that a battlezone does."""

from wartable.dice import D3, D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.strikes import suffer


def run_a_risk(battle: Battle40k, unit: Unit, rule: str, fate: str) -> Procedure[None]:
    """On a roll of 1, a unit meets a fate and suffers D3 mortal wounds."""
    face = yield from rolls.roll(
        battle, unit, D6, "hazard", rule=rule, worth=lambda face: -mortal_harm(battle, unit, D3.mean) * (face == 1)
    )
    if face == 1:
        battle.tell(Noted(fate, unit.id, rule=rule))
        yield from suffer(battle, unit, D3, rule)
