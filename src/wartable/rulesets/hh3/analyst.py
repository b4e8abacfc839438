"""This edition's estimates, for bots and hints."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wartable.engine.analyst import Aspect, Bearing, Claim, Customs, Footing, Hold, RangeBand, Readiness
from wartable.engine.decisions import Forecast, Intent
from wartable.engine.state import Unit
from wartable.odds.memory import remembered
from wartable.rulesets.hh3 import forecasts
from wartable.rulesets.hh3.assault import charge_range
from wartable.rulesets.hh3.assault.prospects import assault_forecast, fighting_state
from wartable.rulesets.hh3.attacks.terms import AttackAct
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, nerve
from wartable.rulesets.hh3.firepower import arms_of, firepower, strips_shields
from wartable.rulesets.hh3.missions.control import is_of_a_sort_to_hold
from wartable.rulesets.hh3.missions.terms import Worth
from wartable.rulesets.hh3.movement.speed import rush_distance
from wartable.rulesets.hh3.movement.terms import HAS_MOVED, Going
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.reactions.allotment import REACTIONS_MADE, reactions_left
from wartable.rulesets.hh3.shooting.attack_sub_phase import HAS_SHOT
from wartable.rulesets.hh3.shooting.morale_sub_phase import SHARE_THAT_SHAKES
from wartable.rulesets.hh3.statuses import is_at_risk
from wartable.rulesets.hh3.terms import MOVED, ROUTED, Act, Phase
from wartable.rulesets.hh3.titans import condition, shields
from wartable.rulesets.hh3.titans.swarm_effects import HYDRAULICS_CUT
from wartable.rulesets.hh3.transports.holds import may_carry
from wartable.rulesets.hh3.transports.terms import Carriage

_ACTS = {Intent.MOVE: Act.MOVE, Intent.SHOOT: Act.SHOOT, Intent.CHARGE: Act.CHARGE}
_FACINGS = {Aspect.FRONT: Stat.FRONT, Aspect.SIDE: Stat.SIDE, Aspect.REAR: Stat.REAR}
_TURN = (
    (Phase.MOVEMENT, Intent.MOVE, HAS_MOVED),
    (Phase.SHOOTING, Intent.SHOOT, HAS_SHOT),
    (Phase.ASSAULT, Intent.CHARGE, charge_range.HAS_CHARGED),
)
_FIRST_STEP: dict[str, int] = {Phase.START: 0, **{phase: index for index, (phase, _, _) in enumerate(_TURN)}}
_MISHAP = 1 / 6
_NO_COVER = 7
_LIVES_OF_A_TITAN = 6
"""A Titan falls to a few great blows on one Profile, so its end is as chancy as that of a model of so many Wounds."""


@dataclass(frozen=True)
class Analyst3e:
    """The engine's Analyst, for one battle."""

    battle: Battle3e
    customs: ClassVar[Customs] = Customs(
        overwatch=0.6,
        binds_charge=False,
        surges=False,
        obscuring_covers=False,
        steady_pace=1.0,
        holds_in_combat=False,
        reactions_last_a_turn=True,
        an_army=16.0,
    )

    def barriers(self, unit: int) -> Sequence[int]:  # noqa: ARG002
        """No battle is fought among walls."""
        return ()

    def purse(self, player: int) -> None:
        """Units come on for nothing."""

    def overtime(self) -> float:
        """A battle has a fixed length."""
        return 0.0

    def bearing(self, unit: int) -> Bearing:
        """A unit whose guns are best spent on void shields should fire before its friends."""
        battle, subject = self.battle, self.battle.units[unit]
        known = battle.derived[unit]
        plain: Bearing | None = known.get(Bearing)
        if plain is None:
            strengths = (battle.value(model, Worth.TACTICAL_STRENGTH, 1) for model in battle.kinds(subject))
            plain = known[Bearing] = Bearing(stature=next(strengths, 1), is_ponderous=battle.is_titan(subject))
        if battle.state.phase != Phase.SHOOTING:
            return plain
        titans = filter(battle.is_titan, battle.enemies_of(subject.player))
        shielded = (titan for titan in titans if shields.shields_up(battle, titan))
        return plain._replace(spots=any(strips_shields(battle, subject, titan) for titan in shielded))

    def support(self, unit: int, friend: int) -> Sequence[RangeBand]:  # noqa: ARG002
        """Auras are overlooked."""
        return ()

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""
        return forecasts.worth(self.battle, self.battle.units[unit])

    def claim(self, unit: int) -> Claim:
        """A unit that cannot hold an objective cannot contest one either. Any status but Routed may soon be shed."""
        subject = self.battle.units[unit]
        return Claim.HOLDS if is_of_a_sort_to_hold(self.battle, subject) and not ROUTED.on(subject) else Claim.NONE

    def speed(self, unit: int) -> float:
        """The Movement of a unit's slowest model."""
        battle, mover = self.battle, self.battle.units[unit]
        if battle.is_titan(mover):
            return condition.movement(battle, mover)
        return min([battle.stat(model, Stat.M) for model in battle.kinds(mover)])

    def is_barred(self, unit: int, intent: Intent) -> bool:
        """Whether a rule keeps a unit from moving, shooting or charging."""
        return bool(self.battle.forbids(self.battle.units[unit], _ACTS[intent]))

    def readiness(self, unit: int) -> Readiness:
        """A unit's Wounds and Leadership, and the phases in which it has yet to act."""
        battle, subject = self.battle, self.battle.units[unit]
        wounds, models = max(1, sum(battle.models[model].wounds for model in subject.models)), len(subject.models)
        wounds = _LIVES_OF_A_TITAN if battle.is_titan(subject) else wounds
        may_rout = is_at_risk(battle, subject, ROUTED)
        return Readiness(
            wounds=wounds,
            breaks=1 - chance_to_pass(nerve(battle, subject, Stat.LD).value) if may_rout else 0.0,
            bears=math.ceil(SHARE_THAT_SHAKES * models) * wounds / models,
            is_shaken=ROUTED.on(subject),
            run=0.0 if battle.is_vehicle(subject) else rush_distance(battle, subject),
            moved=float(MOVED.on(subject)),
            to_come=self._to_come(subject),
            may_react=not (REACTIONS_MADE.on(subject) or battle.forbids(subject, Act.REACT)),
        )

    def likeness(self, unit: int) -> Hashable:
        """All that the estimates of attacks read of a unit, as one object."""
        battle, subject = self.battle, self.battle.units[unit]
        kinds = [(battle.profiles[it], battle.effects(it), count) for it, count in battle.kinds(subject).items()]
        sheets = [battle.datasheets[battle.own_unit(model).id] for model in battle.kinds(subject)]
        prices = [(sheet.faction, sheet.points_a_wound) for sheet in sheets]
        state = fighting_state(battle, subject), arms_of(battle, subject), tuple(subject.statuses), self.worth(unit)
        return remembered((*kinds, *prices, *state, HYDRAULICS_CUT.on(subject)), object)

    def reactions(self, player: int) -> int:
        """The Reaction Points that a player has left."""
        return reactions_left(self.battle, player)

    def hold(self, unit: int) -> Hold | None:
        """A transport may unload after its whole move."""
        battle, model = self.battle, self.battle.units[unit].models[0]
        if not battle.profiles[model].capacity:
            return None
        return Hold(self.speed(unit), bool(battle.allows(model, Carriage.LAUNCH_A_CHARGE)), is_a_post=False)

    def may_board(self, unit: int, carrier: int) -> bool:
        """Whether a transport could take all of a unit."""
        units = self.battle.units
        return any(may_carry(self.battle, model, units[unit]) for model in units[carrier].models)

    def firepower(self, unit: int, target: int, *, moved: float, aspect: Aspect = Aspect.FRONT) -> Sequence[RangeBand]:
        """The harm expected from shooting at a target in the open. Any move costs as much as the longest."""
        battle, units = self.battle, self.battle.units
        has_facings = battle.is_vehicle(units[target]) and not battle.is_titan(units[target])
        facing = _FACINGS[aspect] if has_facings else Stat.FRONT
        return firepower(battle, units[unit], units[target], moved=bool(moved), facing=facing)

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""
        return assault_forecast(self.battle, self.battle.units[unit], self.battle.units[target])

    def charge_chances(self, unit: int) -> Sequence[float]:
        """Entry k is the probability that a unit's Set-up Move and Charge Roll cover k inches."""
        return charge_range.charge_chances(self.battle, self.battle.units[unit])

    def may_charge(self, unit: int, target: int) -> bool:
        """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""
        battle, charger = self.battle, self.battle.units[unit]
        return charger.player == battle.state.active and charge_range.may_charge(battle, charger, battle.units[target])

    def footing(self, unit: int) -> Sequence[Footing]:
        """The Cover Save within each piece of terrain, and the cost of any Dangerous Terrain Test."""
        battle, mover = self.battle, self.battle.units[unit]
        takes_cover = not (battle.is_titan(mover) or battle.forbids(mover, AttackAct.TAKE_COVER))
        is_tested = not battle.allows(mover, Going.IGNORE_DANGEROUS_TERRAIN)
        hazard, ground = is_tested * _MISHAP / battle.profiles[mover.models[0]].wounds, battle.ground
        return [
            Footing(takes_cover * (_NO_COVER - ground.areas.get(at, _NO_COVER)) / 6, hazard * (at in ground.dangerous))
            for at in range(len(battle.table.terrain))
        ]

    def _to_come(self, unit: Unit) -> frozenset[Intent]:
        state = self.battle.state
        now = _FIRST_STEP.get(state.phase)
        if now is None or unit.player != state.active:
            return frozenset()
        return frozenset(intent for _, intent, done in _TURN[now:] if not done.on(unit))
