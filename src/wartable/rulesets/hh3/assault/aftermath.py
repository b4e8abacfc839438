"""What each unit does once its combat has been decided: the six Aftermath options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from wartable.dice import D6
from wartable.effects.attack import FACES
from wartable.engine.decisions import Forecast, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.breaking_away import CONSOLIDATE, DISENGAGE, consolidation, disengagement
from wartable.rulesets.hh3.assault.closing_in import Onset, pile_in, reached
from wartable.rulesets.hh3.assault.combats import lock, release_locks, touched_by
from wartable.rulesets.hh3.assault.prospects import COST_OF_A_ROUT, round_forecast
from wartable.rulesets.hh3.assault.terms import FELL_BACK, AssaultQuantity
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import worth
from wartable.rulesets.hh3.movement.fall_back import fall_back
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.speed import is_mobile
from wartable.rulesets.hh3.odds.in_battle import fight_odds
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.shooting.manner import VOLLEY
from wartable.rulesets.hh3.shooting.prospects import can_shoot, expected_harm
from wartable.rulesets.hh3.shooting.volleys import gun_down
from wartable.rulesets.hh3.statuses import afflict, immunity
from wartable.rulesets.hh3.terms import ROUTED, Act
from wartable.table.measure import within

RULE = "Aftermath"
HOLD = "Hold"
FALL_BACK = "Fall Back"
PURSUE = "Pursue"
GUN_DOWN = "Gun Down"
_CHANCE_OF_BEING_CAUGHT = 0.5


class Result(Enum):
    """How a combat went for one unit."""

    LOST = auto()
    DREW = auto()
    WON = auto()


@dataclass
class Aftermath:
    """The last step of one combat."""

    battle: Battle3e
    combat: Sequence[Unit]
    _gone: list[Unit] = field(default_factory=list)
    """Those that have fallen back or disengaged."""

    def decide(self, unit: Unit, result: Result) -> Procedure[None]:
        """A unit takes one of the options that are open to it. A Vehicle stays where it is."""
        battle = self.battle
        if battle.on_table(unit) and not battle.is_vehicle(unit):
            prompt = f"What does {battle.name(unit)} do now?"
            choices = self._options(unit, result)
            deed = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
            yield from deed() or ()

    def _options(self, unit: Unit, result: Result) -> list[Action]:
        battle = self.battle
        flight = Option(FALL_BACK, unit=unit.id, forecast=partial(self._fleeing, unit)), partial(self._fall_back, unit)
        if ROUTED.on(unit):
            return [flight]
        staying, have_left = self._staying(unit), any(battle.are_enemies(unit.player, it.player) for it in self._gone)
        is_free = have_left and all(map(battle.is_titan, staying))
        options = self._spoils(unit) if result is Result.WON and is_free else []
        odds = partial(fight_odds, battle, unit, staying[0]) if len(staying) == 1 else None
        hold = Option(HOLD, unit=unit.id, forecast=partial(self._holding, unit), odds=odds)
        options.append((hold, partial(self._hold, unit)))
        may_disengage = result is Result.LOST and staying and not battle.forbids(unit, Act.DISENGAGE)
        if may_disengage and (move := disengagement(battle, unit, staying)):
            options.append((Option(DISENGAGE, unit=unit.id), partial(self._disengage, move)))
        return options if immunity(battle, unit, ROUTED) else [*options, flight]

    def _spoils(self, unit: Unit) -> list[Action]:
        """What is open to a winner whose enemies have all left."""
        battle = self.battle
        fleeing = [each for each in foes(battle, unit, self.combat) if FELL_BACK.on(each)]
        options: list[Action] = [(Option(CONSOLIDATE, unit=unit.id), partial(consolidate, battle, unit))]
        for enemy in fleeing:
            if not LOCKED.on(enemy) and can_shoot(battle, unit, enemy, VOLLEY):
                forecast = partial(self._gunning, unit, enemy)
                option = Option(f"{GUN_DOWN} {battle.name(enemy)}", unit=unit.id, target=enemy.id, forecast=forecast)
                options.append((option, partial(gun_down, battle, unit, enemy)))
        if fleeing and is_mobile(battle, unit) and not battle.forbids(unit, Act.PURSUE):
            quarry = min(fleeing, key=partial(battle.distance, unit))
            forecast = partial(self._pursuing, unit, quarry)
            option = Option(f"{PURSUE} {battle.name(quarry)}", unit=unit.id, target=quarry.id, forecast=forecast)
            options.append((option, partial(self._pursue, unit, quarry)))
        return options

    def _staying(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in foes(self.battle, unit, self.combat) if enemy not in self._gone]

    def _hold(self, unit: Unit) -> Procedure[None]:
        self.battle.tell(Noted("holds", unit.id, rule=RULE))
        yield from pile_in(self.battle, unit, self._staying(unit), unit.models)
        if unit.models:
            lock(self.battle, unit, touched_by(self.battle, unit), rule=HOLD)

    def _fall_back(self, unit: Unit) -> Procedure[None]:
        afflict(self.battle, unit, ROUTED, rule=FALL_BACK)
        self.battle.note(unit, FELL_BACK)
        yield from self._leave(unit, fall_back(self.battle, unit, self.combat))

    def _disengage(self, move: FreeMove) -> Procedure[None]:
        self.battle.lift(move.unit, LOCKED, rule=DISENGAGE)
        return self._leave(move.unit, move.make())

    def _leave(self, unit: Unit, move: Procedure[object]) -> Procedure[None]:
        self._gone.append(unit)
        yield from move
        release_locks(self.battle, [each for each in self.combat if not self._staying(each)] or [unit])

    def _pursue(self, unit: Unit, quarry: Unit) -> Procedure[None]:
        battle = self.battle
        rolled = yield from roll(battle, unit, D6, "pursue", rule=PURSUE)
        allowances = {model: float(_pace(battle, model) + rolled) for model in unit.models}
        yield from Onset(battle, unit, quarry, allowances, PURSUE).make()
        if caught := reached(battle, unit, quarry):
            battle.tell(Noted(f"catches {battle.name(quarry)}", unit.id, rule=PURSUE))
            lock(battle, unit, caught, rule=PURSUE)

    def _holding(self, unit: Unit) -> Forecast:
        rounds = [round_forecast(self.battle, unit, it) for it in self._staying(unit) if not self.battle.is_vehicle(it)]
        return Forecast(max((each.inflicted for each in rounds), default=0.0), sum(each.suffered for each in rounds))

    def _fleeing(self, unit: Unit) -> Forecast:
        caught = _CHANCE_OF_BEING_CAUGHT * self._holding(unit).suffered
        return Forecast(0.0, COST_OF_A_ROUT * worth(self.battle, unit) + caught)

    def _gunning(self, unit: Unit, enemy: Unit) -> Forecast:
        return Forecast(expected_harm(self.battle, unit, enemy, VOLLEY))

    def _pursuing(self, unit: Unit, quarry: Unit) -> Forecast:
        battle = self.battle
        gap = battle.distance(unit, quarry) - max(_pace(battle, model) for model in battle.kinds(unit))
        chance = sum(within(gap, face) for face in FACES) / len(FACES)
        return Forecast(*(chance * each for each in round_forecast(battle, unit, quarry)))


def consolidate(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """A unit with no enemy left to fight moves up to its Initiative, unless it is Pinned."""
    battle.lift(unit, LOCKED, rule=CONSOLIDATE)
    if rule := battle.forbids(unit, Act.MOVE):
        battle.tell(NotApplied(f"it is {rule}", unit.id, rule=CONSOLIDATE))
    elif (move := consolidation(battle, unit)).furthest:
        yield from move.make()


def _pace(battle: Battle3e, model: int) -> int:
    return battle.value(model, AssaultQuantity.PURSUIT, battle.stat(model, Stat.I))
