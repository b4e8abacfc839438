"""This edition's odds, as the rest of wartable reaches them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from wartable.armies.army import Army
from wartable.engine.weighing import ATTACKER
from wartable.errors import BadInputError
from wartable.odds.answer import Charge, Influence, Odds, mean
from wartable.odds.calculator import Calculator, Cell, Side
from wartable.odds.question import Question
from wartable.odds.rolls import denials, rolls_of
from wartable.rulesets.hh2.assault import prospects
from wartable.rulesets.hh2.lists.coverage import unapplied_on
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.odds.caveats import assumptions
from wartable.rulesets.hh2.odds.in_reach import charge_of
from wartable.rulesets.hh2.odds.outcomes import fought, one_sided, trial_on
from wartable.rulesets.hh2.odds.proving_ground import ProvingGround
from wartable.rulesets.hh2.odds.trial import Trial, quarry_of, weapons_allowed
from wartable.rulesets.hh2.profiles import Datasheet, Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act

_WHAT_THINGS_ARE = frozenset({"Blast", "Template", "Melee", "Bomb", "Vehicle", "Building"})
"""Rules without which a weapon or a model would be something else, so that their worth has no meaning."""


class _SecondEditionOdds:
    options = frozenset({"cover", "facing", "under", "ranks", "spacing", "joined"})
    choices: Mapping[str, Sequence[str]] = {}
    examples = "Snap Shots, Shred", "Shrouded (5+)"

    def odds(self, attacker: Side, target: Side, question: Question) -> Odds:
        began, sides = time.perf_counter(), (attacker, target)
        ground = ProvingGround([side.army for side in sides], [[_as_one(side)] for side in sides], question)
        trial = trial_on(ground, question)
        found = fought(ground, trial, question) if question.fight else one_sided(ground.units[ATTACKER], trial)
        seconds, butt = time.perf_counter() - began, trial.quarry.butt
        return structs.replace(
            found,
            rolls=rolls_of(butt, trial.uses),
            funnel=trial.outcome.funnel,
            influences=_influences(ground, trial, question),
            charge=_charge(ground, question.range) if question.in_combat else None,
            reasons=(*trial.reasons, *denials(butt, trial.uses)),
            unapplied=tuple(dict.fromkeys(rule for side in sides for rule in unapplied_on(side.army, side.units))),
            assumptions=tuple(assumptions(trial.quarry, trial.uses, question)),
            seconds=seconds,
        )

    def grid(self, attackers: Army, targets: Army, question: Question) -> list[list[Cell]]:
        if question.fight:
            raise BadInputError("A matchup is of one side's attacks. Ask for close combat without the whole fight.")
        ground = ProvingGround((attackers, targets), (datasheets(attackers), datasheets(targets)), question)
        ours, theirs = ground.units[: len(attackers.units)], ground.units[len(attackers.units) :]
        allowed, columns = weapons_allowed(ground, ours, question), []
        for target in theirs:
            ground.oppose(ours[0], target)
            quarry, column = quarry_of(ground, target, question), []
            for unit in ours:
                ground.oppose(unit, target)
                trial = Trial.of(unit, quarry, question, allowed)
                column.append(Cell(trial.outcome.losses, trial.approximations))
            columns.append(column)
        return [list(row) for row in zip(*columns, strict=True)]

    def rule_names(self) -> list[str]:
        return RULEBOOK.names


def _as_one(side: Side) -> Datasheet:
    sheets = [datasheets(side.army)[unit] for unit in side.units]
    models = tuple(model for sheet in sheets for model in sheet.models)
    if len(sheets) > 1 and any(model.characteristics[Stat.HP] for model in models):
        raise BadInputError("A Vehicle or a Building cannot join a unit or be joined.")
    return replace(sheets[-1], models=models, parent=None)


def _influences(ground: ProvingGround, trial: Trial, question: Question) -> tuple[Influence, ...]:
    """The attack is worked out again without each rule that it met. One may supply the weapon that is asked for."""
    named = weapons_allowed(ground, [ground.units[ATTACKER]], question) if question.weapons else None
    lost = mean(trial.outcome.losses.wounds_lost)
    return ground.influences(
        lost, lambda other: mean(trial_on(other, question, named).outcome.losses.wounds_lost), _WHAT_THINGS_ARE
    )


def _charge(ground: ProvingGround, inches: float) -> Charge:
    unit = ground.units[ATTACKER]
    return charge_of(inches, None if ground.forbids(unit, Act.CHARGE) else prospects.charge_modifier(ground, unit))


CALCULATOR: Calculator = _SecondEditionOdds()
