"""The Engine Kill Objective."""

from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.sides import is_defender
from wartable.rulesets.hh3.titan_profiles import TitanClass
from wartable.rulesets.hh3.titans.condition import fate

POINTS = {TitanClass.SCOUT: 8, TitanClass.LIGHT_BATTLE: 10, TitanClass.BATTLE: 12, TitanClass.HEAVY_BATTLE: 15}
_SCORED = Note("has been scored for Engine Kill", Lasts.BATTLE)


class EngineKill(Scoring[Battle3e]):
    """Points for each enemy Titan by its Class, halved if it explodes or falls. A Defender scores none."""

    name = "Engine Kill"

    def after_turn(self, battle: Battle3e) -> None:
        """Either player may score, in either's turn."""
        for player in battle.state.order:
            for titan in _quarry(battle, player):
                if not titan.models:
                    end, points = fate(titan), _points(battle, titan)
                    battle.note(titan, _SCORED)
                    score(
                        battle, player, (points + 1) // 2 if end and not end.leaves_a_hulk else points, rule=self.name
                    )

    def prizes(self, battle: Battle3e, player: int) -> list[Prize]:
        """Each enemy Titan that stands."""
        return [Prize(_points(battle, titan), unit=titan.id) for titan in _quarry(battle, player) if titan.models]

    def stakes(self, battle: Battle3e, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))


def _quarry(battle: Battle3e, player: int) -> list[Unit]:
    titans = (unit for unit in battle.units if battle.is_titan(unit) and battle.are_enemies(player, unit.player))
    return [] if is_defender(battle, player) else [titan for titan in titans if not _SCORED.on(titan)]


def _points(battle: Battle3e, titan: Unit) -> int:
    return POINTS[battle.datasheets[titan.id].models[0].titan_class]
