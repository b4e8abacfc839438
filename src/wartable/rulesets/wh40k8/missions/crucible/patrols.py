"""Choosing a patrol, and setting it up."""

from dataclasses import dataclass
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.missions.maps import own_zone
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.reserves import worth_of_arriving
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.deployment import RULE as DEPLOYMENT
from wartable.rulesets.wh40k8.movement.deployment import undeployed
from wartable.rulesets.wh40k8.movement.placing import set_up
from wartable.rulesets.wh40k8.movement.reinforcements import with_passengers
from wartable.rulesets.wh40k8.profiles import Role
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.transports.capacity import capacity
from wartable.rulesets.wh40k8.transports.loading import load

RULE = "Choosing a Patrol"
_TURNS_SOONER = 1.5


@dataclass(frozen=True)
class DeployPatrol:
    """A step: a player sets up a few units in their zone, of which one is Troops. Passengers count among them."""

    who: Side
    units: int = 3

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """The dearest are suggested, but for CHARACTERS, who would have nobody to screen them."""
        player, patrol = self.who.player(battle), list[Unit]()
        rest = sorted(
            undeployed(battle, player),
            key=lambda unit: (battle.has(unit, Keyword.CHARACTER), -points_left(battle, unit)),
        )
        if not _troops(battle, rest):
            battle.tell(NotApplied("the army has no Troops to put in its patrol", rule=RULE))
        for number in range(1, min(self.units, len(rest)) + 1):
            troops = [] if patrol else _troops(battle, rest)
            prompt = f"Choose unit {number} of your patrol of {self.units}{', which must be Troops' * bool(troops)}"
            choices = [(Option(battle.name(unit), unit=unit.id), unit) for unit in troops or rest]
            patrol.append((yield from choose(choices, player=player, rule=RULE, prompt=prompt)))
            rest.remove(patrol[-1])
        for ploy in mission_of(battle).parts(PatrolInForce):
            while extra := (yield from ploy.pick(battle, player, _troops(battle, rest))):
                patrol.append(extra)
                rest.remove(extra)
        for unit in patrol:
            for transport in (model for model in unit.models if capacity(battle, model)):
                yield from load(battle, transport, patrol)
        battle.schedule(*(_set_up(unit.id) for unit in patrol if unit.inside is None))


def _troops(battle: Battle40k, units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if battle.unit_cards[unit.id].role == Role.TROOPS]


@activation("wh40k8: set up a unit of a patrol")
def _set_up(battle: Battle40k, unit_id: int) -> Procedure[None]:
    unit = battle.units[unit_id]
    zone = own_zone(battle, unit.player).outline
    if (yield from set_up(battle, unit, zone, rule=DEPLOYMENT, where="in its deployment zone")):
        yield from mission_of(battle).after_set_up(battle, unit)
        return
    for each in list(with_passengers(battle, unit)):
        battle.tell(NotApplied("there is no room for it in the patrol", each.id, rule=RULE))


@dataclass(frozen=True)
class PatrolInForce(MissionStratagem):
    """One more unit of Troops in the patrol."""

    stratagem = Stratagem("Patrol in Force", 2)
    side = Side.ATTACKER
    gist = "Once the Defender's patrol is set up: add a unit of Troops to yours."

    def pick(self, battle: Battle40k, player: int, troops: list[Unit]) -> Procedure[Unit | None]:
        """The unit that is added, if any is."""
        uses = ((f"Add {battle.name(unit)}", partial(_worth_of_starting, battle, unit), unit) for unit in troops)
        return self.offer_among(battle, player, "Add another unit of Troops to your patrol?", uses)


def _worth_of_starting(battle: Battle40k, unit: Unit) -> float:
    return _TURNS_SOONER * worth_of_arriving(battle, unit)
