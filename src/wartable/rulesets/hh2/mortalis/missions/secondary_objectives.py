"""The Secondary Objectives of a Zone Mortalis."""

from wartable.engine import events
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Scoring
from wartable.engine.missions.stakes import Bounty, Stake
from wartable.engine.state import Lasts
from wartable.engine.turns import score
from wartable.rulesets.hh2.assault.terms import DUELLING
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.roles import Role
from wartable.rulesets.hh2.missions.company import leader_of
from wartable.rulesets.hh2.missions.losses import ForEachUnitLost, survivors
from wartable.rulesets.hh2.missions.preparation import advantaged

_SETTLED = Note("the first unit has been destroyed", Lasts.BATTLE)
_MOURNED = Note("has been scored for", Lasts.BATTLE)
_NEW_BLOW = events.WeaponUsed, events.Declared, events.Moved, events.Tested, events.PhaseEnded
"""Units are destroyed at once if none of these comes between."""


class CounterStrike(Scoring[HeresyBattle]):
    """A point for the player without Strategic Advantage, if the other's is alone the first unit to be destroyed."""

    name = "Counter Strike"

    def after_turn(self, battle: HeresyBattle) -> None:
        """Look back over the battle, once any unit has been lost in it."""
        if _SETTLED.on(battle.state) or not (losers := _first_to_lose(battle)):
            return
        battle.note(battle.state, _SETTLED)
        if losers == {advantaged(battle)}:
            score(battle, battle.opponents(advantaged(battle))[0], 1, rule=self.name)

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Any one enemy unit, until a unit has been lost."""
        if _SETTLED.on(battle.state) or player == advantaged(battle):
            return []
        return [Bounty(1, tuple(unit.id for unit in battle.units if unit.player != player and unit.models))]


def _first_to_lose(battle: HeresyBattle) -> set[int]:
    """The players of the units that were the first to be destroyed, in one moment."""
    lost = {head for player in battle.state.order for head, left in survivors(battle, player).items() if not left}
    moment, fell = 0, dict[int, int]()
    for event in battle.events if lost else ():
        moment += isinstance(event, events.RoundBegan) or (moment > 0 and isinstance(event, _NEW_BLOW))
        if isinstance(event, events.Destroyed) and moment:
            unit = battle.units[event.unit]
            fell[(leader_of(battle, unit) or unit).id] = moment
    fell = {head: moment for head, moment in fell.items() if head in lost}
    return {battle.units[head].player for head, moment in fell.items() if moment == min(fell.values())}


class ChampionsOfRenown(Scoring[HeresyBattle]):
    """A point for each enemy Character that is removed while it fights a Challenge."""

    name = "Champions of Renown"

    def after_turn(self, battle: HeresyBattle) -> None:
        """The slain keep the statuses that they fell with."""
        for player in battle.state.order:
            champions = [
                model
                for model in battle.models
                if model.slain and DUELLING.on(model) and not _MOURNED.on(model)
                if battle.model_cards[model.id].leader and battle.are_enemies(player, battle.unit_of(model.id).player)
            ]
            for model in champions:
                battle.note(model, _MOURNED)
            score(battle, player, len(champions), rule=self.name)


BLOOD_TOLL = ForEachUnitLost("Blood Toll", roles=(Role.HQ, Role.ELITES), with_the_routed=True)
SECONDARY_OBJECTIVES = CounterStrike(), ChampionsOfRenown(), BLOOD_TOLL
