"""The Stratagems of Cthonia for a Legion's newest warriors, and for its oldest formation."""

from itertools import product

from wartable.armies.printed import mentions
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import with_passengers
from wartable.rulesets.hh2 import cthonia_terms as terms
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.cthonia_terms import CthoniaFact
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.seats import has_inductii, sheets_of_seat
from wartable.rulesets.hh2.terms import Fact, Phase

CLOSE_RANKS = 10
_REMEMBERS = Status(terms.MEMORIES_OF_THE_CRUSADE, Lasts.BATTLE)
_CLOSE = Status(terms.IN_CLOSE_RANKS, Lasts.BATTLE, shown=True, label="Inexorable")
_DEEP = Status(terms.IN_DEEP_RANKS, Lasts.BATTLE, shown=True, label="Inexorable and Feel No Pain")
_RESERVED = Note("is of Inductii who must begin in Reserve", Lasts.BATTLE)


class InductiiReserves(CampaignEffect):
    """Inductii wait, and then come on eager to prove themselves."""

    id, name, scope = "inductii-reserves", terms.INDUCTII_RESERVES, Scope.ARMY
    effect = (
        "Each unit of this army that has any Inductii must begin in Reserve. When it enters play, its models gain "
        "Fearless and Furious Charge (1) until the start of their next turn."
    )

    def why_not(self, mission: HeresyMission) -> str:
        """It needs Inductii, and Reserves."""
        if not any(map(has_inductii, sheets_of_seat(self.setup, self.rule.seat))):
            return "the army has no Inductii"
        return "a Zone Mortalis has no Reserves" if mission.setting == ZONE_MORTALIS.name else ""

    def at_muster(self, battle: HeresyBattle) -> None:
        """It binds any Transport of the side that they board, too."""
        battle.give(battle.state.players[self.player], Status(self.name, Lasts.BATTLE))
        for unit in self.units(battle):
            if has_inductii(battle.datasheets[unit.id]):
                battle.note(unit, _RESERVED)

    def on_arrival(self, battle: HeresyBattle, unit: Unit, rule: str) -> None:  # noqa: ARG002
        """Passengers enter play with their Transport."""
        eager = Status(terms.FRESH_INDUCTII, Lasts.BATTLE, shown=True, until=(unit.player, Phase.MOVEMENT.value))
        for each in filter(_RESERVED.on, with_passengers(battle, unit)):
            battle.give(each, eager, rule=self.name)


class MemoriesOfTheCrusade(CampaignEffect):
    """Tactical Squads are the steadier for their numbers."""

    id, name, scope = "memories-of-the-crusade", terms.MEMORIES_OF_THE_CRUSADE, Scope.ARMY
    effect = (
        "Count each of this army's Legion Tactical Squads as its turn begins. Until its next turn, one of 10 or more "
        "models has Inexorable. One of 11 or more also has Feel No Pain (6+), or makes any Feel No Pain that it has "
        "one better. That adds to Heart of the Legion, up to 2+."
    )

    def why_not(self, mission: HeresyMission) -> str:  # noqa: ARG002
        """It needs such a squad."""
        has_one = any(map(_is_tactical, sheets_of_seat(self.setup, self.rule.seat)))
        return "" if has_one else "the army has no Legion Tactical Squad"

    def at_muster(self, battle: HeresyBattle) -> None:
        """Have each squad counted as its turns begin."""
        for unit in self.units(battle):
            if _is_tactical(battle.datasheets[unit.id]):
                battle.give(unit, _REMEMBERS)


@routine(terms.MEMORIES_OF_THE_CRUSADE)
def _count_the_ranks(battle: HeresyBattle, unit: Unit) -> None:
    """A character who has left a squad keeps what it had until now, wherever he has gone."""
    if (battle.state.active, battle.state.phase) != (unit.player, Phase.MOVEMENT):
        return
    models = len(unit.models) if _REMEMBERS.on(unit) and _is_tactical(battle.datasheets[unit.id]) else 0
    earned = _DEEP if models > CLOSE_RANKS else _CLOSE if models == CLOSE_RANKS else None
    for ranks, marked in product((_CLOSE, _DEEP), (unit, *battle.models_of(unit))):
        if not (ranks is earned and marked is unit):
            battle.lift(marked, ranks, rule=_REMEMBERS.name)
    if earned:
        battle.give(unit, earned, rule=_REMEMBERS.name)


@table_fact(CthoniaFact.HAS_RESERVED_INDUCTII)
def _has_reserved_inductii(battle: HeresyBattle, unit: Unit) -> bool:
    return any(map(_RESERVED.on, with_passengers(battle, unit)))


@table_fact(CthoniaFact.TAKES_HEART)
def _takes_heart(battle: HeresyBattle, unit: Unit) -> bool:
    has_it = any("Heart of the Legion" in battle.rules_with_grants(model) for model in battle.kinds(unit))
    return has_it and battle.situation(unit.models[0], frozenset())(Fact.BY_AN_OBJECTIVE)


def _is_tactical(sheet: Datasheet) -> bool:
    return mentions(sheet.name, ["Tactical Squad"])
