"""Victory points for enemy units destroyed."""

from dataclasses import dataclass

from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.company import leader_of
from wartable.rulesets.hh2.missions.sides import Side, side_of
from wartable.rulesets.hh2.missions.specialists import ASSIGNED
from wartable.rulesets.hh2.terms import FALLING_BACK

_PAID_FOR = Note("enemy units scored for", Lasts.BATTLE)


@dataclass(frozen=True)
class ForEachUnitLost(Scoring[HeresyBattle]):
    """A point for each enemy unit that has lost all its models, however it lost them."""

    name: str
    side: Side | None = None
    """The role that scores it, if both do not."""
    roles: tuple[Role, ...] = ()
    """The choices that it is scored for, if not for all."""
    with_the_routed: bool = False
    """Whether a unit that is Falling Back as the battle ends is lost too."""

    def after_turn(self, battle: HeresyBattle) -> None:
        """Score the units that have been lost since it was last scored."""
        self._score(battle, routed=False)

    def after_battle(self, battle: HeresyBattle) -> None:
        """Score any that were lost after the last player turn."""
        self._score(battle, routed=self.with_the_routed)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """Each enemy unit, under the one that its models are part of now."""
        return [Prize(1, unit=battle.models[models[0]].unit) for models in self._quarry(battle, player) if models]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))

    def _score(self, battle: HeresyBattle, *, routed: bool) -> None:
        for player in battle.state.order:
            quarry = self._quarry(battle, player)
            lost = sum(all(routed and FALLING_BACK.on(battle.unit_of(model)) for model in left) for left in quarry)
            if (new := lost - (_PAID_FOR.of(battle.state.players[player]) or 0)) > 0:
                battle.note(battle.state.players[player], _PAID_FOR, lost)
                score(battle, player, new, rule=self.name)

    def _quarry(self, battle: HeresyBattle, player: int) -> list[list[int]]:
        """The survivors of each enemy unit that is worth a point."""
        if self.side not in (None, side_of(battle, player)):
            return []
        return [
            models
            for enemy in battle.opponents(player)
            for head, models in survivors(battle, enemy).items()
            if not self.roles or role_named(battle.unit_cards[head].role) in self.roles
        ]


def survivors(battle: HeresyBattle, player: int) -> dict[int, list[int]]:
    """The models that each of a player's units has left. A Retinue is one with its leader, and is listed under him."""
    units = [unit for unit in battle.units if unit.player == player and _counts(battle, unit)]
    heads = {unit.id: (leader_of(battle, unit) or unit).id for unit in units}
    left: dict[int, list[int]] = {head: [] for head in heads.values()}
    for model, card in zip(battle.models, battle.model_cards, strict=True):
        if card.unit in heads and not model.slain:
            left[heads[card.unit]].append(model.id)
    return left


def _counts(battle: HeresyBattle, unit: Unit) -> bool:
    """A specialist is part of the squad that he was assigned to."""
    return not (battle.is_neutral(unit) or is_fortification(battle, unit) or ASSIGNED.on(unit))
