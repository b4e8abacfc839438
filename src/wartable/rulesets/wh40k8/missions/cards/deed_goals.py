"""Goals that are met by what happens to the enemy."""

from dataclasses import dataclass

from wartable.dice import D3, Dice
from wartable.effects.attack import ONE
from wartable.engine import events
from wartable.engine.missions.mission import Prize
from wartable.engine.missions.stakes import Bounty, Stake
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant, Goal, Tiers, in_words, reached
from wartable.rulesets.wh40k8.missions.cards.guesses import CERTAIN, LIKELY, POSSIBLE, UNLIKELY, stride
from wartable.rulesets.wh40k8.missions.warlord import enemy_warlords
from wartable.rulesets.wh40k8.terms import (
    DESTROYED_BY,
    DESTROYED_IN_PHASE,
    DESTROYED_IN_TURN,
    FAILED_MORALE,
    POWERS_WIELDED,
    Phase,
)

ONE_OR_THREE: Tiers = (1, ONE), (3, D3)
_CHARGE = 4.0
"""How much further a unit can hope to get by charging than by Advancing."""
_SHOOTING_RANGE = 36.0
_FRAIL, _TOUGH = 5, 12
"""Wounds left."""
_SQUAD = 5


@dataclass(frozen=True)
class Destroy(Goal):
    """Enemy units of some kind are destroyed in one turn."""

    deed: str
    tiers: Tiers = ((1, ONE),)
    keyword: Keyword | None = None
    phase: Phase | None = None
    in_own_turn: bool = False

    def told(self, claimant: Claimant) -> str:
        return in_words(self.tiers, self.deed)

    def reward(self, claimant: Claimant) -> Dice | None:
        return reached(self.tiers, len(self._destroyed(claimant)))

    def chance(self, claimant: Claimant) -> float:
        by_hand = self.phase is Phase.FIGHT
        return max((_chance_to_destroy(claimant, unit, by_hand=by_hand) for unit in self._quarry(claimant)), default=0)

    def prizes(self, claimant: Claimant) -> list[Prize]:
        """Each such unit, until one has been destroyed."""
        quarry = [] if self._destroyed(claimant) else self._quarry(claimant)
        return [Prize(1, unit=unit.id, only=claimant.only) for unit in quarry]

    def stakes(self, claimant: Claimant) -> list[Stake]:
        """The first to fall pays for all. Later is no good, since the card will have been replaced."""
        units = tuple(prize.unit for prize in self.prizes(claimant) if prize.unit is not None)
        return [Bounty(1, units, claimant.battle.state.round + (not claimant.is_own_turn))] if units else []

    def _counts(self, claimant: Claimant, unit: Unit) -> bool:
        return self.keyword is None or claimant.battle.has(unit, self.keyword)

    def _quarry(self, claimant: Claimant) -> list[Unit]:
        return [unit for unit in claimant.battle.enemies_of(claimant.player) if self._counts(claimant, unit)]

    def _destroyed(self, claimant: Claimant) -> list[Unit]:
        return [
            unit
            for unit in _enemies(claimant)
            if DESTROYED_IN_TURN.of(unit) == claimant.battle.state.turn
            and (claimant.is_own_turn or not self.in_own_turn)
            and self.phase in (None, list(Phase)[DESTROYED_IN_PHASE.of(unit) or 0])
            and claimant.may_use(DESTROYED_BY.of(unit))
            and self._counts(claimant, unit)
        ]


class BigGame(Destroy):
    """The same, where the tiers are of a destroyed unit's Wounds characteristic."""

    def told(self, claimant: Claimant) -> str:
        return in_words(self.tiers, self.deed, "if it has {} or more")

    def reward(self, claimant: Claimant) -> Dice | None:
        return reached(self.tiers, max((_wounds(claimant, unit) for unit in self._destroyed(claimant)), default=0))

    def _counts(self, claimant: Claimant, unit: Unit) -> bool:
        return _wounds(claimant, unit) >= self.tiers[0][0]


class Kingslayer(Goal):
    """The enemy Warlord is dead, since whenever."""

    def told(self, claimant: Claimant) -> str:
        return "D3 VP: the enemy Warlord is slain, now or already."

    def reward(self, claimant: Claimant) -> Dice | None:
        battle = claimant.battle
        slain = (model for model in enemy_warlords(battle, claimant.player) if battle.models[model].slain)
        return D3 if any(claimant.may_use(DESTROYED_BY.of(battle.unit_of(model))) for model in slain) else None

    def chance(self, claimant: Claimant) -> float:
        chances = (_chance_to_destroy(claimant, unit, by_hand=False) for unit in self._quarry(claimant))
        return CERTAIN if self.reward(claimant) else max(chances, default=0.0)

    def prizes(self, claimant: Claimant) -> list[Prize]:
        return [Prize(D3.mean, unit=unit.id, only=claimant.only) for unit in self._quarry(claimant)]

    def _quarry(self, claimant: Claimant) -> list[Unit]:
        battle = claimant.battle
        return [
            battle.unit_of(each) for each in enemy_warlords(battle, claimant.player) if battle.models[each].position
        ]


class BreakMorale(Goal):
    """Enemy units fail Morale tests in one turn."""

    def told(self, claimant: Claimant) -> str:
        return in_words(ONE_OR_THREE, "an enemy unit fails a Morale test this turn")

    def reward(self, claimant: Claimant) -> Dice | None:
        failed = [unit for unit in _enemies(claimant) if FAILED_MORALE.on(unit)]
        return reached(ONE_OR_THREE, sum(any(map(claimant.may_use, _hurt_by(claimant, unit))) for unit in failed))

    def chance(self, claimant: Claimant) -> float:
        largest = max((len(unit.models) for unit in claimant.battle.enemies_of(claimant.player)), default=0)
        return (POSSIBLE if largest > _SQUAD and claimant.only is None else UNLIKELY) * (largest > 1)

    def prizes(self, claimant: Claimant) -> list[Prize]:
        """The large squads, which lose the most models."""
        squads = (unit for unit in claimant.battle.enemies_of(claimant.player) if len(unit.models) > _SQUAD)
        return [Prize(POSSIBLE, unit=unit.id, only=claimant.only) for unit in squads]


class WieldPowers(Goal):
    """Manifest or deny psychic powers in one turn."""

    def told(self, claimant: Claimant) -> str:
        return in_words(ONE_OR_THREE, "manifest or deny a psychic power this turn")

    def reward(self, claimant: Claimant) -> Dice | None:
        own = (unit for unit in claimant.battle.units if unit.player == claimant.player and claimant.may_use(unit.id))
        return reached(ONE_OR_THREE, sum(POWERS_WIELDED.of(unit) or 0 for unit in own))

    def chance(self, claimant: Claimant) -> float:
        return LIKELY * any(claimant.battle.has(unit, Keyword.PSYKER) for unit in claimant.units)


def _enemies(claimant: Claimant) -> list[Unit]:
    return [unit for unit in claimant.battle.units if claimant.battle.are_enemies(claimant.player, unit.player)]


def _wounds(claimant: Claimant, unit: Unit) -> int:
    return max(model.wounds for model in claimant.battle.datasheets[unit.id].models)


def _hurt_by(claimant: Claimant, unit: Unit) -> list[int | None]:
    """The units that have wounded a unit in this turn, and None for all else that may have shaken it."""
    battle = claimant.battle
    culprits: list[int | None] = [None]
    for event in reversed(battle.events):
        if isinstance(event, events.PhaseBegan) and event.phase == Phase.MOVEMENT:
            break
        if isinstance(event, events.Wounded | events.Slain) and battle.models[event.model].unit == unit.id:
            culprits.append(event.by)
    return culprits


def _chance_to_destroy(claimant: Claimant, quarry: Unit, *, by_hand: bool) -> float:
    """By the Wounds that it has left, if it can be got at. A CHARACTER can seldom be shot."""
    battle = claimant.battle
    wounds = sum(model.wounds for model in battle.models_of(quarry))
    must_close = by_hand or claimant.by_the_warlord or battle.has(quarry, Keyword.CHARACTER)
    reaches = ((unit, stride(battle, unit) + (_CHARGE if must_close else _SHOOTING_RANGE)) for unit in claimant.units)
    if not any(battle.distance(unit, quarry) <= inches for unit, inches in reaches):
        return UNLIKELY
    return (LIKELY if wounds <= _FRAIL else POSSIBLE if wounds <= _TOUGH else UNLIKELY) * (LIKELY if must_close else 1)
