"""Fighting by night."""

from functools import partial

from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.shooting.targeting import is_visible
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase

RULE = "Cover of Darkness"
FLARES = Stratagem("Flares", 1)
LIT = Status(FLARES.name, Lasts.TURN, shown=True)
_SIGHT = 18
DARKNESS = Status(
    f'{RULE} = Hit modifier (-1), in the shooting phase, beyond {_SIGHT}", not against units marked ({LIT.name})',
    Lasts.BATTLE,
    shown=True,
    label=RULE,
)
_MORE_HITS = 0.15
"""The gain, as a share of the distant fire that could reach a unit: a third more hits, if half is aimed there."""


def darkness_falls(battle: Battle40k) -> None:
    """A step: shots at more than 18" are at -1 to hit."""
    battle.give(battle.state, DARKNESS, rule=RULE)


class Flares(MissionRule):
    """A Stratagem that lifts the darkness from one enemy unit for a turn."""

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """It is offered just before the Shooting phase."""
        player = battle.state.active
        if phase != Phase.PSYCHIC or not stratagems.may_use(battle, player, FLARES):
            return
        cost = stratagems.price(battle, FLARES)
        choices: list[tuple[Option, Unit | None]] = [(Option("Keep the Command Points", Intent.PASS), None)]
        for enemy in battle.enemies_of(player):
            label, forecast = f"Light up {battle.name(enemy)} ({cost} CP)", partial(_forecast, battle, player, enemy)
            choices.append((Option(label, Intent.SUPPORT, target=enemy.id, forecast=forecast), enemy))
        prompt = "Flares: shoot at one enemy unit this turn without the penalty for darkness?"
        if lit := (yield from choose(choices, player=player, rule=FLARES.name, prompt=prompt)):
            stratagems.use(battle, player, FLARES)
            battle.give(lit, LIT, rule=FLARES.name)


def _forecast(battle: Battle40k, player: int, enemy: Unit) -> Forecast:
    analyst, gaps = battle.analyst(), ((unit, battle.distance(unit, enemy)) for unit in battle.units_of(player))
    distant = ((unit, gap) for unit, gap in gaps if gap > _SIGHT and is_visible(battle, unit.models[0], enemy))
    fire = sum(harm_at(analyst.firepower(unit.id, enemy.id, moved=0), gap) for unit, gap in distant)
    return stratagems.net_of_cost(battle, player, FLARES, _MORE_HITS * min(fire, 2 * analyst.worth(enemy.id)))
