"""The Gambit of a Diviner."""

from wartable.engine.decisions import Procedure
from wartable.rulesets.hh3.assault.gambits import Gambit, register
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, check
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.psychic.terms import EVERY_STRIKE_FORESEEN


def _foresee(battle: Battle3e, model: int) -> Procedure[bool]:
    """A double brings no Perils."""
    return (yield from check(battle, battle.unit_of(model), Stat.WP, why=EVERY_STRIKE_FORESEEN, models=[model])).passed


register(
    Gambit(
        EVERY_STRIKE_FORESEEN,
        "pass a Willpower Check to hit on 2+",
        attempt=_foresee,
        chance=lambda battle, model: chance_to_pass(battle.stat(model, Stat.WP)),
    )
)
