"""The Targeting Auger, and the artillery that it directs."""

from dataclasses import dataclass

from wartable.dice import D3, D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.fortifications.stock import standing
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.strikes import Strike, suffer
from wartable.rulesets.wh40k8.missions.stronghold.siege import STRONGHOLDS
from wartable.rulesets.wh40k8.terms import Phase

RULE = "Targeting Auger"
HOUSES_IT = Status(RULE, Lasts.BATTLE, shown=True)
_MARKER = Strike("the artillery marker", RULE, D3)
_HITS_ON = 3


def house_the_auger(battle: Battle40k) -> Procedure[None]:
    """A step: the Defender picks a building. The stoutest that has a garrison is suggested."""
    player = Side.DEFENDER.player(battle)
    own = [unit for unit in standing(battle, *STRONGHOLDS) if unit.player == player]
    own.sort(key=lambda unit: (not battle.passengers(unit.models[0]), -battle.models[unit.models[0]].wounds))
    if choices := [(Option(battle.name(unit), unit=unit.id), unit) for unit in own]:
        prompt = "Which building houses the Targeting Auger?"
        battle.give((yield from choose(choices, player=player, rule=RULE, prompt=prompt)), HOUSES_IT, rule=RULE)


@dataclass(frozen=True)
class TargetingAuger(MissionRule):
    """While its building has the Defender's garrison, they may call a strike as their Shooting phase begins."""

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """The Attacker may move the marker D6" before it lands."""
        player = Side.DEFENDER.player(battle)
        if (battle.state.active, battle.state.phase) != (player, Phase.SHOOTING):
            return
        for building in filter(HOUSES_IT.on, standing(battle, *STRONGHOLDS)):
            if building.player != player or not battle.passengers(building.models[0]):
                battle.tell(NotApplied("the Defender has no garrison in it", building.id, rule=RULE))
            elif (yield from _is_called(building)):
                battle.tell(Noted("directs an artillery strike", building.id, opens=True, rule=RULE))
                yield from _strike(battle, player, Side.ATTACKER.player(battle))


def _is_called(building: Unit) -> Procedure[bool]:
    choices = [(Option("Direct an artillery strike"), True), (Option("Keep the guns silent"), False)]
    prompt = 'Call down artillery? Your opponent may move the marker D6"'
    return choose(choices, player=building.player, rule=RULE, prompt=prompt, routine=True)


def _strike(battle: Battle40k, player: int, foe: int) -> Procedure[None]:
    yield from _MARKER.aim(battle, player, dodge=D6.sides)
    yield from _MARKER.shift(battle, foe, (yield from rolls.roll(battle, foe, D6, "artillery drift", rule=RULE)))
    if not (victims := _MARKER.victims(battle)):
        battle.tell(Noted("hits nothing", player=player, rule=RULE))
    for unit in filter(battle.on_table, victims):
        battle.tell(Noted(f"is under the marker, and is hit on a {_HITS_ON}+", unit.id, rule=RULE))
        if (yield from rolls.roll(battle, player, D6, "artillery", rule=RULE)) >= _HITS_ON:
            yield from suffer(battle, unit, D3, RULE, rolled_by=player)
    _MARKER.take_up(battle)
