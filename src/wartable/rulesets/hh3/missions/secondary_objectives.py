"""The Secondary Objectives. Each is scored once, and never by what a Titan does."""

from dataclasses import dataclass

from wartable.engine.battle import DESTROYED
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.missions.stakes import Bounty, Outlasting, Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.heresy.presence import is_present
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import DESTROYED_BY
from wartable.rulesets.hh3.lists.roles import Role
from wartable.rulesets.hh3.missions.worth import for_destroying
from wartable.rulesets.hh3.terms import ROUTED

_SCORED = Note("has scored", Lasts.BATTLE)


@dataclass(frozen=True)
class Slaying(Scoring[Battle3e]):
    """Points for the first enemy unit of some Battlefield Roles to be destroyed."""

    name: str
    points: int
    roles: tuple[Role, ...]

    def after_turn(self, battle: Battle3e) -> None:
        """Either player may score, in either's turn."""
        for player in battle.state.order:
            _score_the_best(battle, player, self._quarry(battle, player), self.points, self.name)

    def prizes(self, battle: Battle3e, player: int) -> list[Prize]:
        """Each such unit, until one has been scored."""
        return [Prize(self.points, unit=unit) for unit in _whereabouts(battle, self._quarry(battle, player))]

    def stakes(self, battle: Battle3e, player: int) -> list[Stake]:
        """The first to fall pays for all."""
        units = _whereabouts(battle, self._quarry(battle, player))
        return [Bounty(self.points, units)] if units else []

    def _quarry(self, battle: Battle3e, player: int) -> list[Unit]:
        if _SCORED.about(self.name).on(battle.state.players[player]):
            return []
        return [unit for unit in _enemies(battle, player) if battle.unit_cards[unit.id].role in self.roles]


def slay_the_warlord(points: int) -> Slaying:
    """For an enemy High Command choice."""
    return Slaying("Slay the Warlord", points, (Role.HIGH_COMMAND,))


def giant_killer(points: int) -> Slaying:
    """For an enemy Lord of War or Warlord choice."""
    return Slaying("Giant Killer", points, (Role.LORD_OF_WAR, Role.WARLORD))


@dataclass(frozen=True)
class FirstStrike(Scoring[Battle3e]):
    """Points for destroying an enemy unit in one's own first turn."""

    points: int
    name = "First Strike"

    def after_turn(self, battle: Battle3e) -> None:
        """Score the active player's first turn."""
        if battle.state.round == 1:
            _score_the_best(battle, battle.state.active, _enemies(battle, battle.state.active), self.points, self.name)

    def prizes(self, battle: Battle3e, player: int) -> list[Prize]:
        """Any enemy unit, until one has fallen."""
        return [Prize(self.points, unit=unit) for unit in self._quarry(battle, player)]

    def stakes(self, battle: Battle3e, player: int) -> list[Stake]:
        """The first to fall pays for all."""
        units = self._quarry(battle, player)
        return [Bounty(self.points, units, last_round=1)] if units else []

    @staticmethod
    def _quarry(battle: Battle3e, player: int) -> tuple[int, ...]:
        enemies = _enemies(battle, player)
        is_over = battle.state.round > 1 or any(
            _has_fallen(battle, it) and not _titan_behind(battle, it) for it in enemies
        )
        return () if is_over else tuple(unit.id for unit in enemies if unit.models)


@dataclass(frozen=True)
class LastManStanding(Scoring[Battle3e]):
    """Points at the end for having more units on the battlefield than the enemy."""

    points: int
    name = "Last Man Standing"

    def after_battle(self, battle: Battle3e) -> None:
        """Passengers count, and Routed units do not."""
        standing = [unit for unit in battle.units if is_present(battle, unit) and not ROUTED.on(unit)]
        standing = [unit for unit in standing if not battle.is_building(unit)]
        for player in battle.state.order:
            enemy = sum(battle.are_enemies(player, unit.player) for unit in standing)
            score(battle, player, self._points(len(standing) - enemy, enemy), rule=self.name)

    def stakes(self, battle: Battle3e, player: int) -> list[Stake]:  # noqa: ARG002
        """It pays for the units that are left."""
        return [Outlasting(self._points)]

    def _points(self, own: int, enemy: int) -> int:
        return self.points * (own > enemy)


def _enemies(battle: Battle3e, player: int) -> list[Unit]:
    return [it for it in battle.units if battle.are_enemies(player, it.player) and not battle.is_building(it)]


def _whereabouts(battle: Battle3e, units: list[Unit]) -> tuple[int, ...]:
    """The units that the living models of some units are now part of."""
    own = {unit.id for unit in units}
    living = (model for model in battle.models if not model.slain and battle.model_cards[model.id].unit in own)
    return tuple(dict.fromkeys(model.unit for model in living)) if own else ()


def _has_fallen(battle: Battle3e, unit: Unit) -> bool:
    """Whether the last of the models on a unit's roster was removed in this turn."""
    return DESTROYED.on(unit) and not _whereabouts(battle, [unit])


def _titan_behind(battle: Battle3e, unit: Unit) -> bool:
    by = DESTROYED_BY.of(unit)
    return (
        by is not None
        and battle.is_titan(battle.units[by])
        and battle.are_enemies(unit.player, battle.units[by].player)
    )


def _score_the_best(battle: Battle3e, player: int, quarry: list[Unit], points: int, name: str) -> None:
    fallen = [unit for unit in quarry if _has_fallen(battle, unit)]
    if worth := [for_destroying(battle, unit, points) for unit in fallen if not _titan_behind(battle, unit)]:
        battle.note(battle.state.players[player], _SCORED.about(name))
        score(battle, player, max(worth), rule=name)
    elif fallen:
        battle.tell(
            NotApplied("a Titan destroyed it, and Titans earn no Secondary Objectives", fallen[0].id, rule=name)
        )
