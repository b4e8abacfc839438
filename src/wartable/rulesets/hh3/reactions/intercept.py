"""Intercept, the Reaction to a unit that arrives from Reserves."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.reactions.allotment import follow_through, offer_reaction
from wartable.rulesets.hh3.reactions.shot_at import shooting_back
from wartable.rulesets.hh3.shooting.manner import INTERCEPT


def intercept(battle: Battle3e, arrived: Unit, *, snap: bool = True) -> Procedure[None]:
    """One enemy unit that sees a unit which has just arrived may shoot at it."""
    manner, enemies = INTERCEPT._replace(snap=snap), battle.enemies_of(arrived.player)
    reaction = yield from offer_reaction(
        battle, arrived, enemies, lambda unit: shooting_back(battle, unit, arrived, manner)
    )
    yield from follow_through(reaction)
