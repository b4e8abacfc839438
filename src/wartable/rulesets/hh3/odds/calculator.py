"""This edition's odds, as the rest of wartable reaches them."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs

from wartable.armies.army import Army
from wartable.engine.weighing import ATTACKER, TARGET
from wartable.errors import BadInputError
from wartable.odds.answer import Charge, Odds, mean
from wartable.odds.calculator import Calculator, Cell, Side
from wartable.odds.question import Question
from wartable.odds.volley import ONE_HIT
from wartable.rulesets.hh3.assault.charge_range import charge_chances
from wartable.rulesets.hh3.lists.coverage import unapplied_on
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.missions.strategic_targets import STRATEGIC_OBJECTIVES
from wartable.rulesets.hh3.odds.combat import ALL_ENGAGED, fought
from wartable.rulesets.hh3.odds.proving_ground import ProvingGround
from wartable.rulesets.hh3.odds.quarry import DistantQuarry, Quarry
from wartable.rulesets.hh3.odds.shooting import is_flyer
from wartable.rulesets.hh3.odds.trial import Trial
from wartable.rulesets.hh3.profiles import Datasheet, WeaponProfile
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.titan_profiles import Part

BATTLE_TURNS = 4
_WHAT_THINGS_ARE = frozenset(
    {
        "Blast",
        "Template",
        "Vehicle",
        "Building",
        "Titan Sub-type",
        "Ordinatus Sub-type",
        "Strategic Trait",
        "Titan Void Shield Array",
    }
)
"""Rules without which a weapon or a model would be something else, so that their worth has no meaning."""


class _ThirdEditionOdds:
    options = frozenset({"cover", "facing", "profile", "objective", "under", "ranks", "spacing", "joined"})
    choices: Mapping[str, Sequence[str]] = {
        "profile": tuple(map(str, Part)),
        "objective": tuple(each.name for each in STRATEGIC_OBJECTIVES),
    }
    examples = "Snap Shots, Shred (5+)", "Shrouded (5+)"

    def odds(self, attacker: Side, target: Side, question: Question) -> Odds:
        began, sides = time.perf_counter(), (attacker, target)
        ground = _ground([side.army for side in sides], [[_as_one(side)] for side in sides], question)
        _check_the_profile(ground, question)
        allowed = ground.weapons_allowed(ground.units[:1])
        trial = _trial_on(ground, allowed)
        found = fought(trial) if question.fight else trial.explained()
        seconds, lost = time.perf_counter() - began, _lost(trial)
        if isinstance(trial.quarry, DistantQuarry):
            found, sides = _over_a_battle(found, trial.quarry), (attacker, attacker)
        return structs.replace(
            found,
            influences=ground.influences(lost, lambda other: _lost(_trial_on(other, allowed)), _WHAT_THINGS_ARE),
            charge=Charge.of(question.range, charge_chances(ground, trial.unit)) if question.in_combat else None,
            unapplied=tuple(dict.fromkeys(rule for side in sides for rule in unapplied_on(side.army, side.units))),
            approximations=(*found.approximations, *_formation(trial, question)),
            assumptions=(*_assumptions(trial, question), *found.assumptions),
            seconds=seconds,
        )

    def grid(self, attackers: Army, targets: Army, question: Question) -> list[list[Cell]]:
        if question.fight or question.objective:
            raise BadInputError(
                "A matchup is of one side's attacks on units, and not of a whole fight or an objective."
            )
        ground = _ground((attackers, targets), (datasheets(attackers), datasheets(targets)), question)
        ours, theirs = ground.units[: len(attackers.units)], ground.units[len(attackers.units) :]
        allowed, quarries = ground.weapons_allowed(ours), [ground.quarry(target) for target in theirs]
        trials = ((ground.trial(unit, quarry, allowed) for quarry in quarries) for unit in ours)
        return [[Cell(trial.losses, trial.approximations) for trial in row] for row in trials]

    def rule_names(self) -> list[str]:
        return RULEBOOK.names


def _ground(armies: Sequence[Army], sheets: Sequence[Sequence[Datasheet]], question: Question) -> ProvingGround:
    if question.in_cover:
        raise BadInputError("In this edition cover is a save of its own. Give it, as in --cover 5+.")
    return ProvingGround(armies, sheets, question)


def _as_one(side: Side) -> Datasheet:
    sheets = [datasheets(side.army)[unit] for unit in side.units]
    models = tuple(model for sheet in sheets for model in sheet.models)
    if len(sheets) > 1 and any(model.is_armoured for model in models):
        raise BadInputError("A Vehicle or a Building cannot join a unit or be joined.")
    return replace(sheets[-1], models=models)


def _check_the_profile(ground: ProvingGround, question: Question) -> None:
    target = ground.units[TARGET]
    if question.profile and not question.objective and not ground.part_aimed_at(target):
        parts = ", ".join(part for part, _ in ground.profiles[target.models[0]].parts)
        way_out = f"Name one of: {parts}." if parts else "Only Titans and Ordinatus have any, so name none."
        raise BadInputError(f"{ground.name(target)} has no Profile '{question.profile}'. {way_out}")


def _trial_on(ground: ProvingGround, allowed: set[WeaponProfile]) -> Trial:
    return ground.trial(ground.units[ATTACKER], ground.quarry(ground.units[TARGET]), allowed)


def _lost(trial: Trial) -> float:
    return mean(trial.losses.wounds_lost)


def _over_a_battle(found: Odds, quarry: DistantQuarry) -> Odds:
    """Damage to a Strategic Objective lasts, so the same attack in later turns adds to it."""
    objective, lost, later = quarry.objective, np.array(found.wounds_lost), []
    for turns in () if objective.is_endless else range(2, BATTLE_TURNS + 1):
        lost = np.convolve(lost, found.wounds_lost)
        later.append((f"{turns} turns of this destroy it", min(1.0, float(lost[objective.hull_points :].sum()))))
    return structs.replace(found, target=objective.name, milestones=(*found.milestones, *later))


def _formation(trial: Trial, question: Question) -> Iterator[str]:
    quarry = trial.quarry
    has_markers = any(use.hits != ONE_HIT or use.strays[0] for use in trial.uses)
    if has_markers and question.under is None and isinstance(quarry, Quarry) and len(quarry.models) > 1:
        ranks = min(question.ranks, len(quarry.models))
        yield (
            f'The target stands in {ranks} {"rank" if ranks == 1 else "ranks"} with {question.spacing:g}" between '
            "bases, and keeps its shape as it loses models."
        )


def _assumptions(trial: Trial, question: Question) -> Iterator[str]:
    quarry, battle = trial.quarry, trial.quarry.battle
    if isinstance(quarry, DistantQuarry):
        return
    is_titan = battle.is_titan(quarry.unit)
    is_hull = battle.is_vehicle(quarry.unit) and not is_titan
    taken = {
        ALL_ENGAGED: question.in_combat,
        "Cover gives no save in close combat.": question.cover and question.in_combat,
        "A Titan has no Cover Save.": question.cover and is_titan,
        "A Titan's armour is the same from every side.": question.facing and is_titan,
        "Blows strike a Vehicle's Rear.": question.in_combat and is_hull and not question.facing,
        "Only the Hull Points of the Profile that is aimed at are counted.": is_titan,
        "A Flyer is fired at with Snap Shots, as when it is Intercepted.": is_flyer(quarry) and not question.in_combat,
        "A Blast that misses hits nothing.": question.under is not None and not question.in_combat,
    }
    yield from (assumption for assumption, holds in taken.items() if holds)


CALCULATOR: Calculator = _ThirdEditionOdds()
