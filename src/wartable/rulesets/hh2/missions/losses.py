"""Victory points for enemy units destroyed."""

from dataclasses import dataclass

from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.missions.company import leader_of
from wartable.rulesets.hh2.missions.sides import Side, side_of
from wartable.rulesets.hh2.missions.specialists import ASSIGNED

_PAID_FOR = Note("enemy units scored for", Lasts.BATTLE)


@dataclass(frozen=True)
class ForEachUnitLost(Scoring[HeresyBattle]):
    """A point for each enemy unit that has lost all its models, however it lost them."""

    name: str
    side: Side | None = None
    """The role that scores it, if both do not."""

    def after_turn(self, battle: HeresyBattle) -> None:
        """Score the units that have been lost since it was last scored."""
        for player in battle.state.order:
            lost = sum(not survivors for survivors in self._quarry(battle, player))
            if (new := lost - (_PAID_FOR.of(battle.state.players[player]) or 0)) > 0:
                battle.note(battle.state.players[player], _PAID_FOR, lost)
                score(battle, player, new, rule=self.name)

    def after_battle(self, battle: HeresyBattle) -> None:
        """Score any that were lost after the last player turn."""
        self.after_turn(battle)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """Each enemy unit, under the one that its models are part of now."""
        return [Prize(1, unit=battle.models[models[0]].unit) for models in self._quarry(battle, player) if models]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))

    def _quarry(self, battle: HeresyBattle, player: int) -> list[list[int]]:
        """The survivors of each enemy unit that is worth a point. A Retinue is one with its leader."""
        if self.side not in (None, side_of(battle, player)):
            return []
        units = [unit for unit in battle.units if battle.are_enemies(player, unit.player) and _counts(battle, unit)]
        heads = {unit.id: (leader_of(battle, unit) or unit).id for unit in units}
        survivors: dict[int, list[int]] = {head: [] for head in heads.values()}
        for model, card in zip(battle.models, battle.model_cards, strict=True):
            if card.unit in heads and not model.slain:
                survivors[heads[card.unit]].append(model.id)
        return list(survivors.values())


def _counts(battle: HeresyBattle, unit: Unit) -> bool:
    """A specialist is part of the squad that he was assigned to."""
    return not (battle.is_neutral(unit) or is_fortification(battle, unit) or ASSIGNED.on(unit))
