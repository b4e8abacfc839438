"""What a unit shoots at in its own Shooting phase: one target, or several."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeAlias

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, Shares, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.odds.in_battle import shooting_odds
from wartable.rulesets.hh3.reactions.allotment import may_react, reactions_left
from wartable.rulesets.hh3.shooting.declaring import HOLD_FIRE, assign_weapons, choose_a_profile, declare_weapons
from wartable.rulesets.hh3.shooting.field_of_fire import distant_shots, fields_of_fire
from wartable.rulesets.hh3.shooting.fire_plans import Gunner, by_gun, by_quarry
from wartable.rulesets.hh3.shooting.manner import RETURN_FIRE
from wartable.rulesets.hh3.shooting.prospects import expected_harm
from wartable.rulesets.hh3.shooting.refusals import TARGETING, why_not_shoot
from wartable.rulesets.hh3.shooting.shots import SPLIT_FIRE, Shot, quarry_name, together
from wartable.rulesets.hh3.shooting.terms import FiringAct, Unnerve
from wartable.rulesets.hh3.terms import ROUTED

_RETURNS_FIRE = 0.25
"""The share of a target's Return Fire that is counted against a shot, since another unit might draw it instead."""

_Choice: TypeAlias = tuple[Option, Callable[[], Procedure[list[Shot]]] | None]


def choose_targets(battle: Battle3e, unit: Unit) -> Procedure[list[Shot]]:
    """Steps 1 to 3 of all the attacks that a unit makes. Returns its shots as they will be made."""
    choices: list[_Choice] = [*_Targets(battle, unit).choices(), (HOLD_FIRE, None)]
    prompt, barred = "Choose a target", partial(why_not_shoot, battle)
    declare = yield from choose(choices, player=unit.player, rule=TARGETING, prompt=prompt, unit=unit.id, barred=barred)
    return together(battle, (yield from declare())) if declare else []


class _Targets:
    """All that one unit could shoot at. A plan is worked out only if it is chosen, or its worth is asked."""

    def __init__(self, battle: Battle3e, unit: Unit) -> None:
        self.battle, self.unit, self.gunner = battle, unit, Gunner(battle, unit)
        self.lines = {lines.target.id: lines for lines in fields_of_fire(battle, unit)}
        self.distant = by_quarry(distant_shots(battle, unit))
        self.plan_for = cache(lambda aim: self.gunner.best(self.lines[aim.target].shots(aim)))
        self.answer_of = cache(self._answer_of)
        self.split = cache(self._split)

    def choices(self) -> list[_Choice]:
        battle, unit = self.battle, self.unit
        choices = [self._on_the_table(aim) for lines in self.lines.values() for aim in lines.aims]
        choices += map(self._off_the_table, self.distant.values())
        may_split = battle.allows(unit, FiringAct.SPLIT) and not battle.forbids(unit, FiringAct.SPLIT)
        if may_split and len(self.lines) + len(self.distant) > 1:
            offered = [shot for lines in self.lines.values() for aim in lines.aims for shot in lines.shots(aim)]
            if len(by_gun([*offered, *(shot for shots in self.distant.values() for shot in shots)])) > 1:
                label, shares = "Split fire among several targets", self._shares_of_a_split
                option = Option(label, unit=unit.id, forecast=self._worth_of_splitting, shares=shares)
                choices.append((option, self._declare_a_split))
        return choices

    def _on_the_table(self, aim: Aim) -> _Choice:
        battle, lines = self.battle, self.lines[aim.target]
        shots = lines.shots(aim)
        option = Option(
            f"Shoot at {quarry_name(battle, aim)}",
            Intent.SHOOT,
            self.unit.id,
            aim.target,
            unnerves=not battle.is_vehicle(lines.target) and self._may_rout(shots),
            forecast=lambda: Forecast(self.gunner.harm(self.plan_for(aim)), self.answer_of(aim.target)),
            odds=lambda: shooting_odds(battle, self.unit, aim, self.plan_for(aim)),
            binds_charge=False,
        )
        return option, partial(declare_weapons, self.gunner, shots)

    def _off_the_table(self, offered: Sequence[Shot]) -> _Choice:
        gunner = self.gunner
        option = Option(
            f"Strategic Attack on {quarry_name(self.battle, offered[0].quarry)}",
            Intent.SUPPORT,
            self.unit.id,
            forecast=lambda: Forecast(gunner.harm(gunner.best(offered))),
            shares=lambda: gunner.shares(gunner.best(offered)),
        )
        return option, partial(declare_weapons, gunner, offered)

    def _may_rout(self, shots: Sequence[Shot]) -> bool:
        bearers = {shot.mode: shot.model for shot in shots}
        felt = (
            each.effect for mode, it in bearers.items() for each in self.battle.in_force(it, Unnerve.at, weapon=mode)
        )
        return any(isinstance(each, Unnerve) and each.status is ROUTED for each in felt)

    def _answer_of(self, target: int) -> float:
        battle, enemy = self.battle, self.battle.units[target]
        may_answer = reactions_left(battle, enemy.player) and may_react(battle, enemy, self.unit)
        return _RETURNS_FIRE * expected_harm(battle, enemy, self.unit, RETURN_FIRE) if may_answer else 0.0

    def _split(self) -> tuple[list[Shot], list[Shot]]:
        """The shots at every target, each Titan in its most promising Profile; and the best plan among them."""
        gunner = self.gunner
        aims = [max(lines.aims, key=lambda aim: gunner.harm(self.plan_for(aim))) for lines in self.lines.values()]
        offered = [shot for aim in aims for shot in self.lines[aim.target].shots(aim)]
        for aim in aims:
            if (lowest := self.lines[aim.target].aims[0]) != aim:
                offered += [
                    shot._replace(quarry=aim) for shot in self.lines[aim.target].shots(lowest) if shot.mode.template
                ]
        offered += [shot for shots in self.distant.values() for shot in shots]
        start = max([*map(self.plan_for, aims), *map(gunner.best, self.distant.values())], key=gunner.gain)
        return offered, gunner.improved(start, offered)

    def _worth_of_splitting(self) -> Forecast:
        """Nothing, if the best plan has one target after all."""
        _, plan = self.split()
        if len(quarries := by_quarry(plan)) < 2:
            return Forecast()
        answers = (self.answer_of(each.target) for each in quarries if isinstance(each, Aim))
        return Forecast(self.gunner.harm(plan), max(answers, default=0.0))

    def _shares_of_a_split(self) -> Shares:
        _, plan = self.split()
        return self.gunner.shares(plan) if len(by_quarry(plan)) > 1 else Shares()

    def _declare_a_split(self) -> Procedure[list[Shot]]:
        assigned = yield from assign_weapons(self.gunner, *self.split(), rule=SPLIT_FIRE)
        declared = []
        for quarry, shots in by_quarry(assigned).items():
            if not isinstance(quarry, Aim):
                declared += shots
                continue
            lines = self.lines[quarry.target]
            aims = lines.aims[:1] if any(shot.mode.template for shot in shots) else lines.aims
            plans = {aim: [shot._replace(quarry=aim) for shot in shots] for aim in aims}
            declared += plans[(yield from choose_a_profile(self.gunner, plans))]
        return declared
