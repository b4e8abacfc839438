"""The Secondary Objectives that are in play in every Core Mission."""

from wartable.effects.rulebook import spelling
from wartable.engine.battle import DESTROYED
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import FALLING_BACK

WARLORD = Note("Warlord", Lasts.BATTLE)
"""On a player, the model that is their Warlord, until it has been scored."""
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
        player = battle.state.active
        broken = [unit for unit in battle.units if DESTROYED.on(unit) and battle.are_enemies(player, unit.player)]
        if battle.state.round == 1 and broken:
            prized = any(spelling(battle.unit_cards[unit.id].role) in _PRIZED_ROLES for unit in broken)
            score(battle, player, 1 + prized, rule=self.name)


class LastManStanding(Scoring[HeresyBattle]):
    """A point for having more units left than the enemy, and another for twice as many."""

    name = "Last Man Standing"

    def after_battle(self, battle: HeresyBattle) -> None:
        """Count the units on the table that are not Falling Back."""
        for player in battle.state.order:
            own = sum(_stands(battle, unit) for unit in battle.units_of(player))
            enemy = sum(_stands(battle, unit) for unit in battle.enemies_of(player))
            if own > enemy:
                score(battle, player, 2 if own >= 2 * enemy else 1, rule=self.name)


def _stands(battle: HeresyBattle, unit: Unit) -> bool:
    return battle.on_table(unit) and not FALLING_BACK.on(unit)


SECONDARY_OBJECTIVES = (SlayTheWarlord(), BreakTheirRanks(), LastManStanding())
