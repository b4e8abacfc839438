"""The Secondary Objectives that are in play in every Core Mission."""

from functools import lru_cache

from wartable.effects.rulebook import spelling
from wartable.engine.battle import DESTROYED
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.missions.stakes import Bounty, Outlasting, Stake
from wartable.engine.state import Lasts, Model, Unit
from wartable.engine.turns import score
from wartable.rulesets.heresy.presence import is_present
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.missions.company import leader_of
from wartable.rulesets.hh2.missions.specialists import ASSIGNED
from wartable.rulesets.hh2.profiles import ModelProfile
from wartable.rulesets.hh2.terms import FALLING_BACK

WARLORD = Note("Warlord", Lasts.BATTLE)
"""On a player, the model that is their Warlord, until it has been scored."""
_GIANT_KILLED = Note("has scored Giant Killer", Lasts.BATTLE)
_GIANTS = frozenset({"Super-heavy", "Knight", "Titan", "Lumbering"})
_PRIZED_ROLES = {"hq", "elite", "elites"}


class SlayTheWarlord(Scoring[HeresyBattle]):
    """A point for the enemy Warlord, and another if it is a Primarch."""

    name = "Slay the Warlord"

    def after_turn(self, battle: HeresyBattle) -> None:
        """Score each Warlord that has been removed."""
        self._score(battle, ending=False)

    def after_battle(self, battle: HeresyBattle) -> None:
        """A unit that is Falling Back or off the table at the end counts as destroyed."""
        self._score(battle, ending=True)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """The enemy Warlord's unit."""
        warlords = (WARLORD.of(battle.state.players[enemy]) for enemy in battle.opponents(player))
        return [
            Prize(self._points(battle, model), unit=battle.models[model].unit)
            for model in warlords
            if model is not None
        ]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each enemy Warlord pays for itself."""
        return [Bounty(prize.points, (prize.unit,)) for prize in self.prizes(battle, player) if prize.unit is not None]

    def _score(self, battle: HeresyBattle, *, ending: bool) -> None:
        for number, player in enumerate(battle.state.players):
            model = WARLORD.of(player)
            if model is not None and (
                battle.models[model].slain or (ending and not _stands(battle, battle.unit_of(model)))
            ):
                del player.notes[WARLORD.name]
                score(battle, battle.opponents(number)[0], self._points(battle, model), rule=self.name)

    def _points(self, battle: HeresyBattle, warlord: int) -> int:
        return 2 if battle.profiles[warlord].unit_type == "Primarch" else 1


class BreakTheirRanks(Scoring[HeresyBattle]):
    """A point for destroying a unit in one's own first turn, and another if one was an HQ or Elites choice."""

    name = "Break Their Ranks"

    def after_turn(self, battle: HeresyBattle) -> None:
        """Score the active player's first turn."""
        if battle.state.round > 1:
            return
        player = battle.state.active
        broken = [unit for unit in battle.units if battle.are_enemies(player, unit.player) and _is_lost(battle, unit)]
        if broken:
            score(battle, player, 1 + any(_is_prized(battle, unit) for unit in broken), rule=self.name)

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each of the two points, until it has been earned."""
        if battle.state.round > 1:
            return []
        enemies = [unit for unit in battle.units if battle.are_enemies(player, unit.player)]
        enemies = [unit for unit in enemies if not is_fortification(battle, unit)]
        return [
            Bounty(1, tuple(unit.id for unit in units), last_round=1)
            for units in (enemies, [unit for unit in enemies if _is_prized(battle, unit)])
            if not any(_is_lost(battle, unit) for unit in units if not unit.models)
        ]


class GiantKiller(Scoring[HeresyBattle]):
    """Two points, once, for removing an enemy Super-heavy, Knight, Titan or Lumbering model."""

    name = "Giant Killer"
    points = 2

    def after_turn(self, battle: HeresyBattle) -> None:
        """Score for each player who has felled their first giant."""
        for player in battle.state.order:
            if any(giant.slain for giant in self._giants(battle, player)):
                battle.note(battle.state.players[player], _GIANT_KILLED)
                score(battle, player, self.points, rule=self.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """Each enemy giant, until one has been scored."""
        return [Prize(self.points, unit=giant.unit) for giant in self._giants(battle, player)]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """The first giant to fall pays for all."""
        giants = tuple(giant.unit for giant in self._giants(battle, player))
        return [Bounty(self.points, giants)] if giants else []

    def _giants(self, battle: HeresyBattle, player: int) -> list[Model]:
        if _GIANT_KILLED.on(battle.state.players[player]):
            return []
        giants = (battle.models[model] for model in _giants_among(battle.profiles))
        return [model for model in giants if battle.are_enemies(player, battle.units[model.unit].player)]


@lru_cache(maxsize=8)
def _giants_among(profiles: tuple[ModelProfile, ...]) -> list[int]:
    return [model for model, profile in enumerate(profiles) if not _GIANTS.isdisjoint(profile.sub_types)]


class LastManStanding(Scoring[HeresyBattle]):
    """A point for having more units left than the enemy, and another for twice as many."""

    name = "Last Man Standing"

    def after_battle(self, battle: HeresyBattle) -> None:
        """Count the units on the battlefield that are not Falling Back, passengers among them."""
        standing = [unit.player for unit in battle.units if _stands(battle, unit)]
        for player in battle.state.order:
            own, enemy = standing.count(player), sum(battle.are_enemies(player, other) for other in standing)
            score(battle, player, self._points(own, enemy), rule=self.name)

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:  # noqa: ARG002
        """It pays for the units that are left."""
        return [Outlasting(self._points)]

    @staticmethod
    def _points(own: int, enemy: int) -> int:
        return 0 if own <= enemy else 2 if own >= 2 * enemy else 1


def _is_prized(battle: HeresyBattle, unit: Unit) -> bool:
    return spelling(battle.unit_cards[unit.id].role) in _PRIZED_ROLES


def _stands(battle: HeresyBattle, unit: Unit) -> bool:
    return is_present(battle, unit) and not FALLING_BACK.on(unit) and not is_fortification(battle, unit)


def _is_lost(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit was destroyed this turn. A specialist is worth nothing, and a Retinue is one with its leader."""
    if is_fortification(battle, unit):
        return False
    head = leader_of(battle, unit) or unit
    together = [each for each in battle.units if each is head or leader_of(battle, each) is head]
    models = [model for model in battle.models if battle.own_unit(model.id) in together]
    return not ASSIGNED.on(unit) and any(map(DESTROYED.on, together)) and all(model.slain for model in models)


SECONDARY_OBJECTIVES = (SlayTheWarlord(), GiantKiller(), BreakTheirRanks(), LastManStanding())
