"""Reserves: units that a mission keeps off the table, and brings on by an edge."""

from dataclasses import dataclass

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.charts import edges_of
from wartable.rulesets.wh40k8.missions.narrative.edges import by_an_edge
from wartable.rulesets.wh40k8.missions.narrative.stratagems import points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.terms import DELAYED, LEFT_OUT
from wartable.rulesets.wh40k8.movement.deployment import take_on_passengers, undeployed
from wartable.rulesets.wh40k8.movement.reinforcements import count_as_arrived, in_reserve, with_passengers
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED, HELD_BY_THE_MISSION
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Phase

RULE = "Reserves"
A_TURN_SOONER = 0.25
"""What arriving a turn sooner is taken to be worth, as a share of a unit's points."""


def worth_of_arriving(battle: Battle40k, unit: Unit) -> float:
    """What a unit and its passengers gain by coming a turn sooner."""
    return A_TURN_SOONER * sum(points_left(battle, each) for each in with_passengers(battle, unit))


def place_in_reserve(battle: Battle40k, unit: Unit) -> None:
    """A unit waits, with any that it carries, until the mission brings it on."""
    battle.note(unit, IN_RESERVE)
    battle.note(unit, HELD_BY_THE_MISSION)
    battle.withdraw(unit, rule=RULE)


@dataclass(frozen=True)
class HoldInReserve:
    """A step: all of a player's units that have not been set up start in Reserve, aboard transports if they wish."""

    who: Side

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Transports are loaded first."""
        for unit in undeployed(battle, self.who.player(battle)):
            if unit.inside is None and not LEFT_OUT.on(unit):
                yield from take_on_passengers(battle, unit)
                place_in_reserve(battle, unit)


@dataclass(frozen=True)
class Reserves(MissionRule):
    """A player's Reserves arrive at the end of their Movement phases. Any that never do count as destroyed."""

    who: Side | None = None
    """None for every player."""
    from_round: int = 2
    on: int = 3
    """The Reserve roll needed; 1 if there is no roll."""
    optional: bool = False
    """Whether the player may leave units waiting."""
    within: int = 6
    """How far from one of their battlefield edges they are set up."""
    wholly: bool = True
    clear_of_enemies: int = 1

    def due(self, battle: Battle40k, unit: Unit) -> bool:  # noqa: ARG002
        """Whether a unit may try to arrive in this turn."""
        return battle.state.round >= self.from_round

    def need(self, battle: Battle40k, unit: Unit) -> int:  # noqa: ARG002
        """The roll on which it arrives in this turn."""
        return self.on

    def comes(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Make a unit's Reserve roll, if it has one to make."""
        return self.roll(battle, unit, self.need(battle, unit))

    def roll(self, battle: Battle40k, unit: Unit, need: int) -> Procedure[bool]:
        """Whether a die shows what a unit needs to arrive. None is rolled for a 1."""
        if need <= 1:
            return True
        stake = worth_of_arriving(battle, unit)
        battle.tell(Noted(f"arrives on a {need}+", unit.id, opens=True, rule=RULE))
        return (yield from rolls.succeeds(battle, unit, need, "reserves", rule=RULE, stake=stake))

    def enter(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Set an arriving unit up. False if there is no room."""
        edges, clear = edges_of(battle, unit.player), self.clear_of_enemies
        return by_an_edge(
            battle, unit, edges, rule=RULE, inches=self.within, wholly=self.wholly, clear_of_enemies=clear
        )

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """One more unit tries to arrive."""
        player = battle.state.active
        if battle.state.phase != Phase.MOVEMENT or (self.who and self.who.taken_by(battle) != player):
            return False
        held = (unit for unit in in_reserve(battle) if unit.player == player and HELD_BY_THE_MISSION.on(unit))
        waiting = [unit for unit in held if not HAS_MOVED.on(unit) and self.due(battle, unit)]
        if not waiting:
            return False
        unit = yield from self._next(battle, waiting)
        for each in [unit] if unit else waiting:
            battle.note(each, HAS_MOVED)
        if unit and (DELAYED.on(unit) or (yield from self.comes(battle, unit))):
            yield from self.bring_on(battle, unit)
        return True

    def bring_on(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """A unit arrives, if there is room for it."""
        if (yield from mission_of(battle).delays(battle, unit)):
            return
        if (yield from self.enter(battle, unit)):
            del unit.notes[IN_RESERVE.name], unit.notes[HELD_BY_THE_MISSION.name]
            count_as_arrived(battle, unit)
            yield from mission_of(battle).after_set_up(battle, unit)
        else:
            battle.tell(NotApplied("there is no room for it to arrive", unit.id, rule=RULE))

    def _next(self, battle: Battle40k, waiting: list[Unit]) -> Procedure[Unit | None]:
        choices: list[tuple[Option, Unit | None]] = [
            (Option(f"Call on {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting
        ]
        choices += [(Option("Leave the rest in Reserve", Intent.PASS), None)] * self.optional
        player, prompt = waiting[0].player, "Choose a unit in Reserve"
        return choose(choices, player=player, rule=RULE, prompt=prompt, routine=not self.optional)
