"""Hit Tests, for shots and for blows alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from wartable.effects.attack import FACES, Backfiring, Check, Wound, build_check
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import Die, roll, roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.terms import JOLTED
from wartable.rulesets.hh3.battle import Battle3e

MISFIRE = "misfire"
"""The purpose of the die that a weapon throws for each shot if it can misfire and makes no Hit Test."""
REROLL_USED = Note("limited re-roll used", Lasts.TURN)

Scored: TypeAlias = Counter[Check[Wound]]
"""Hits, counted by the test that each must pass next."""


class Hits(NamedTuple):
    """What came of a Fire Group's or a Strike Group's Hit Tests."""

    scored: Scored
    misses: int = 0
    naturals: tuple[int, ...] = ()
    """Of the dice that hit."""
    misfires: tuple[int, ...] = ()
    """The model behind each."""

    @property
    def total(self) -> int:
        """How many hits there are."""
        return self.scored.total()


def count_dice(battle: Battle3e, unit: Unit, attack: Attack3e, models: Iterable[int]) -> Procedure[list[int]]:
    """The model behind each die of an attack that some models make. A random number is rolled for each model."""
    bearers: list[int] = []
    for model in models:
        rule = "Firepower" if attack.ranged else "Attacks"
        bearers += [model] * (yield from roll(battle, unit, attack.shots, Roll.SHOTS, rule=rule))
    return bearers


def roll_to_hit(
    battle: Battle3e, unit: Unit, attack: Attack3e, bearers: Sequence[int], aim: Aim | None = None
) -> Procedure[Hits]:
    """Make one Hit Test for each entry of `bearers`. Where the attack makes none, each of them hits."""
    check, backfire = attack.to_hit, attack.backfire
    if check is None:
        misfires = (yield from _roll_for_misfires(battle, unit, backfire, bearers)) if backfire else ()
        return Hits(plain_hits(attack, len(bearers)), misfires=misfires)
    dice = yield from _throw(battle, unit, attack, check, bearers)
    for jolt in attack.jolts:
        if aim and any(die.natural >= jolt.on for die in dice):
            battle.note(battle.units[aim.target], JOLTED.about(jolt.status))
    naturals = tuple(die.natural for die in dice if die.outcome)
    misfires = tuple(die.bearer for die in dice if die.natural <= backfire.on) if backfire else ()
    return Hits(Counter(die.outcome for die in dice if die.outcome), len(bearers) - len(naturals), naturals, misfires)


def hits_from(attack: Attack3e, naturals: Iterable[int], times: int = 1) -> Scored:
    """The hits that dice which have already hit make on an attack's target, so many for each die."""
    scored: Scored = Counter()
    for face in naturals:
        scored[(attack.to_hit and attack.to_hit.outcomes[face - 1]) or attack.to_wound] += times
    return +scored


def plain_hits(attack: Attack3e, count: int) -> Scored:
    """Hits that no Hit Test has changed."""
    return +Counter({attack.to_wound: count})


def _throw(
    battle: Battle3e, unit: Unit, attack: Attack3e, check: Check[Check[Wound]], bearers: Sequence[int]
) -> Procedure[list[Die[Check[Wound]]]]:
    if check.need is None:
        battle.tell(NotApplied(f"Snap Shots cannot hit at Ballistic Skill {attack.skill}", unit.id, rule=check.name))
        return []
    if check.automatic:
        battle.tell(Noted(f"scores a Critical Hit with every shot, at BS {attack.skill}", unit.id, rule=check.name))
        return [Die(max(FACES), max(FACES), check.outcomes[-1], bearer, rerolled=False) for bearer in bearers]
    if check.second_try is None or check.second_try.limit is None:
        return (yield from roll_check(battle, unit, check, bearers))
    used = REROLL_USED.about(attack.weapon)
    dice = yield from roll_check(
        battle, unit, check, bearers, spent=[it for it in bearers if used.on(battle.models[it])]
    )
    for model in (die.bearer for die in dice if die.rerolled):
        battle.note(battle.models[model], used)
    return dice


def _roll_for_misfires(
    battle: Battle3e, unit: Unit, backfire: Backfiring, bearers: Sequence[int]
) -> Procedure[tuple[int, ...]]:
    dice = yield from roll_check(battle, unit, build_check(MISFIRE, backfire.rule, backfire.on + 1, (), bool), bearers)
    return tuple(die.bearer for die in dice if die.natural <= backfire.on)
