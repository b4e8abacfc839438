"""Victory points for what is destroyed. They are counted at the end of the turn in which they are earned."""

from dataclasses import dataclass
from itertools import takewhile

from wartable.dice import Dice
from wartable.effects.attack import ONE
from wartable.engine import events
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Bounty, Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.presence import foes
from wartable.rulesets.wh40k8.missions.warlord import enemy_warlords
from wartable.rulesets.wh40k8.profiles import Role
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission

_SCORED = Note("has been scored", Lasts.BATTLE)


@dataclass(frozen=True)
class SlayTheWarlord(Scoring[Battle40k]):
    """Points for the enemy Warlord. If they are random, they are not rolled until the battle ends."""

    points: Dice = ONE
    name: str = "Slay the Warlord"

    def after_turn(self, battle: Battle40k) -> Procedure[None] | None:
        """Score fixed points."""
        return None if self.points.count else self.after_battle(battle)

    def after_battle(self, battle: Battle40k) -> Procedure[None]:
        """Score each slain Warlord that has not been scored."""
        for player in battle.state.order:
            for warlord in (battle.models[model] for model in enemy_warlords(battle, player)):
                scored = _SCORED.about(f"{self.name}, {player}, {warlord.id}")
                if warlord.slain and not scored.on(battle.state):
                    battle.note(battle.state, scored)
                    points = yield from roll_for_the_mission(battle, player, self.points, "points", rule=self.name)
                    score(battle, player, points, rule=self.name)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """The enemy Warlord's unit."""
        warlords = (battle.models[model] for model in enemy_warlords(battle, player))
        return [Prize(self.points.mean, unit=warlord.unit) for warlord in warlords if not warlord.slain]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))


@dataclass(frozen=True)
class FirstBlood(Scoring[Battle40k]):
    """Points for the first unit destroyed. Units that one action destroys fall at the same time."""

    points: int = 1
    name: str = "First Blood"

    def after_turn(self, battle: Battle40k) -> None:
        """Score it for the opponent of each player who lost a unit then."""
        if _SCORED.about(self.name).on(battle.state) or all(unit.models for unit in battle.units):
            return
        battle.note(battle.state, _SCORED.about(self.name))
        bled = {unit.player for unit in _first_destroyed(battle)}
        for player in battle.state.order:
            if not bled.isdisjoint(battle.opponents(player)):
                score(battle, player, self.points, rule=self.name)

    after_battle = after_turn

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Every enemy unit, until a unit has been destroyed."""
        is_open = all(unit.models for unit in battle.units)
        return [Prize(self.points, unit=unit.id) for unit in foes(battle, player) if is_open]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """The first to fall pays for all, and none will be left to wait for another round."""
        units = tuple(prize.unit for prize in self.prizes(battle, player) if prize.unit is not None)
        return [Bounty(self.points, units, last_round=max(1, battle.state.round))] if units else []


@dataclass(frozen=True)
class DestroyUnits(Scoring[Battle40k]):
    """Points for each enemy unit that is destroyed: of any Battlefield Role, or of one."""

    name: str
    role: Role | None = None
    points: int = 1

    def after_turn(self, battle: Battle40k) -> None:
        """Score those that have not been scored."""
        scored = _SCORED.about(self.name)
        lost = [unit for unit in battle.units if not unit.models and self._counts(battle, unit) and not scored.on(unit)]
        for unit in lost:
            battle.note(unit, scored)
        for player in battle.state.order:
            count = sum(battle.are_enemies(player, unit.player) for unit in lost)
            score(battle, player, self.points * count, rule=self.name)

    after_battle = after_turn

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each such unit that is left."""
        return [Prize(self.points, unit=unit.id) for unit in foes(battle, player) if self._counts(battle, unit)]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))

    def _counts(self, battle: Battle40k, unit: Unit) -> bool:
        return self.role in (None, battle.unit_cards[unit.id].role)


def _first_destroyed(battle: Battle40k) -> list[Unit]:
    """The units that fell in the first action to destroy any. One that the umpire has restored did not fall then."""
    last_fall = {event.unit: at for at, event in enumerate(battle.events) if isinstance(event, events.Destroyed)}
    first = min(last_fall[unit.id] for unit in battle.units if not unit.models)
    action = takewhile(lambda event: not _begins_an_action(event), battle.events[first:])
    return [battle.units[event.unit] for event in action if isinstance(event, events.Destroyed)]


def _begins_an_action(event: events.Event) -> bool:
    if isinstance(event, events.Noted):
        return event.opens
    return isinstance(event, events.Declared | events.Moved | events.Tested | events.PhaseBegan | events.PhaseEnded)
