"""This edition's estimates, for bots and hints."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wartable.effects.attack import FACES
from wartable.engine.analyst import Aspect, Bearing, Claim, Customs, Footing, Hold, RangeBand, Readiness
from wartable.engine.decisions import Forecast, Intent
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import cover
from wartable.rulesets.wh40k8.abilities import prospects as abilities
from wartable.rulesets.wh40k8.attacks import forecasts
from wartable.rulesets.wh40k8.attacks.prospects import firepower
from wartable.rulesets.wh40k8.attacks.worth import worth, wounds_left
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge import prospects as charging
from wartable.rulesets.wh40k8.fight.terms import DECLARED_A_CHARGE, MeleeAct
from wartable.rulesets.wh40k8.missions.control import may_control
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.morale import share_that_flees
from wartable.rulesets.wh40k8.movement import prospects as moving
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.terms import HAS_SHOT
from wartable.rulesets.wh40k8.terms import ADVANCED, FELL_BACK, PHASES, SLAIN_THIS_TURN, Act, Fact, Phase

_ON_THE_MOVE = frozenset({Fact.MOVED, Fact.UNIT_MOVED})
_TURN = (
    (Phase.MOVEMENT, Intent.MOVE, HAS_MOVED),
    (Phase.SHOOTING, Intent.SHOOT, HAS_SHOT),
    (Phase.CHARGE, Intent.CHARGE, DECLARED_A_CHARGE),
)
_EXCUSES = {ADVANCED: MeleeAct.CHARGE_AFTER_ADVANCING, FELL_BACK: MeleeAct.CHARGE_AFTER_FALLING_BACK}


@dataclass(frozen=True)
class Analyst40k:
    """The engine's Analyst, for one battle."""

    battle: Battle40k
    customs: ClassVar[Customs] = Customs(
        returns_fire=False,
        overwatch=0.27,
        binds_charge=False,
        surges=False,
        breaks_off=True,
        has_facings=False,
        obscuring_covers=False,
    )

    def barriers(self, unit: int) -> Sequence[int]:  # noqa: ARG002
        """No battle is fought among walls."""
        return ()

    def purse(self, player: int) -> None:
        """Units come on for nothing."""

    def overtime(self) -> float:
        """The chance of the next roll for the battle's length."""
        battle = self.battle
        lengths = (rule for rule in mission_of(battle).rules if isinstance(rule, BattleLength))
        rolls = [
            roll for rule in lengths for roll in rule.goes_on_on[max(0, battle.state.round - battle.mission.rounds) :]
        ]
        return sum(face >= rolls[0] for face in FACES) / len(FACES) if rolls else 0.0

    def bearing(self, unit: int) -> Bearing:
        """A small Character hides, a sniper picks it out, markerlights spot, FLY slips away and Troops outrank."""
        return abilities.bearing(self.battle, self.battle.units[unit])

    def support(self, unit: int, friend: int) -> Sequence[RangeBand]:
        """What each of a unit's auras is worth to a friend."""
        return abilities.support(self.battle, self.battle.units[unit], self.battle.units[friend])

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""
        return worth(self.battle, self.battle.units[unit])

    def claim(self, unit: int) -> Claim:
        """Any unit that counts at a marker can hold it."""
        return Claim.HOLDS if may_control(self.battle, self.battle.units[unit]) else Claim.NONE

    def speed(self, unit: int) -> float:
        """The Move of a unit's slowest model."""
        return moving.speed(self.battle, self.battle.units[unit])

    def is_barred(self, unit: int, intent: Intent) -> bool:
        """Whether an ability, an Advance or a Fall Back keeps a unit from moving, shooting or charging."""
        battle, subject = self.battle, self.battle.units[unit]
        hindrances = [status for status in _EXCUSES if status.on(subject)]
        if intent is Intent.MOVE:
            return bool(battle.forbids(subject, Act.MOVE))
        if intent is Intent.SHOOT:
            return bool(Armoury(battle, subject).refusal() if hindrances else battle.forbids(subject, Act.SHOOT))
        is_excused = all(battle.allows(subject, _EXCUSES[status]) for status in hindrances)
        return not is_excused or bool(battle.forbids(subject, Act.CHARGE))

    def readiness(self, unit: int) -> Readiness:
        """Heavy losses are half a unit's models, and cost it the share of the rest that is expected to flee."""
        battle, subject = self.battle, self.battle.units[unit]
        wounds, models, slain = wounds_left(battle, subject), len(subject.models), SLAIN_THIS_TURN.of(subject) or 0
        to_go = max(0, (models - slain + 1) // 2)
        return Readiness(
            wounds=wounds,
            breaks=share_that_flees(battle, subject, to_go),
            bears=to_go * wounds / models,
            is_shaken=False,
            run=moving.run(battle, subject),
            moved=float(any(map(battle.has_moved, subject.models))),
            to_come=self._to_come(subject),
            may_react=False,
        )

    def likeness(self, unit: int) -> Hashable:
        """All that the estimates of attacks read of a unit."""
        subject = self.battle.units[unit]
        return forecasts.likeness(self.battle, subject), self._may_smite(subject)

    def reactions(self, player: int) -> int:  # noqa: ARG002
        """There are none to ration: Overwatch is free."""
        return 0

    def hold(self, unit: int) -> Hold | None:
        """What a transport lets its passengers do."""
        return moving.hold(self.battle, self.battle.units[unit])

    def may_board(self, unit: int, carrier: int) -> bool:
        """Whether a transport could take all of a unit."""
        return moving.may_board(self.battle, self.battle.units[unit], self.battle.units[carrier])

    def firepower(self, unit: int, target: int, *, moved: float, aspect: Aspect = Aspect.FRONT) -> Sequence[RangeBand]:  # noqa: ARG002
        """The harm expected from shooting at a target in the open, from whichever side, and from a Smite to come."""
        firer, facts = self.battle.units[unit], _ON_THE_MOVE if moved else NO_FACTS
        facts = facts | {Fact.ADVANCED} if ADVANCED.on(firer) else facts
        guns = firepower(self.battle, firer, quarry := self.battle.units[target], facts)
        return abilities.with_smite(self.battle, firer, quarry, guns) if self._may_smite(firer) else guns

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""
        return charging.assault(self.battle, self.battle.units[unit], self.battle.units[target])

    def charge_chances(self, unit: int) -> Sequence[float]:
        """Entry k is the probability that a unit's charge over open ground closes a gap of k inches."""
        return charging.charge_chances(self.battle, self.battle.units[unit])

    def may_charge(self, unit: int, target: int) -> bool:
        """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""
        charger = self.battle.units[unit]
        in_own_turn = charger.player == self.battle.state.active
        return in_own_turn and charging.may_charge(self.battle, charger, self.battle.units[target])

    def footing(self, unit: int) -> Sequence[Footing]:
        """The benefit of cover within each piece of terrain, and the cost of its mines."""
        return cover.footing(self.battle, self.battle.units[unit])

    def _may_smite(self, unit: Unit) -> bool:
        """Whether a unit has a Smite, and a Psychic phase before it next shoots."""
        state = self.battle.state
        is_late = state.phase == Phase.SHOOTING and unit.player == state.active
        return not is_late and abilities.smite(self.battle, unit) is not None

    def _to_come(self, unit: Unit) -> frozenset[Intent]:
        state = self.battle.state
        if state.phase not in PHASES or unit.player != state.active:
            return frozenset()
        ahead = PHASES[PHASES.index(Phase(state.phase)) :]
        return frozenset(intent for phase, intent, done in _TURN if phase in ahead and not done.on(unit))
