"""This edition's odds, as the rest of wartable reaches them."""

import time
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from wartable.armies.army import Army
from wartable.errors import BadInputError
from wartable.odds.answer import Charge, Influence, Losses, Odds, mean
from wartable.odds.calculator import Calculator, Cell, Side
from wartable.odds.exchange import Exchange, Fighter, exchange
from wartable.odds.question import Question
from wartable.odds.rolls import denials, rolls_of
from wartable.rulesets.hh2.assault import prospects
from wartable.rulesets.hh2.lists.coverage import unapplied_on
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.odds.caveats import assumptions
from wartable.rulesets.hh2.odds.combat import combat_of
from wartable.rulesets.hh2.odds.overheating import own_losses
from wartable.rulesets.hh2.odds.proving_ground import ATTACKER, ProvingGround
from wartable.rulesets.hh2.odds.trial import Trial, quarry_of, weapons_allowed
from wartable.rulesets.hh2.profiles import Datasheet, Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act

_WHAT_THINGS_ARE = frozenset({"Blast", "Template", "Melee", "Bomb", "Vehicle", "Building"})
"""Rules without which a weapon or a model would be something else, so that their worth has no meaning."""


class _SecondEditionOdds:
    def odds(self, attacker: Side, target: Side, question: Question) -> Odds:
        began, sides = time.perf_counter(), (attacker, target)
        ground = ProvingGround([side.army for side in sides], [[_as_one(side)] for side in sides], question)
        trial = _trial(ground, question)
        found = _fought(ground, trial, question) if question.fight else _one_sided(ground, trial)
        seconds, butt = time.perf_counter() - began, trial.quarry.butt
        return structs.replace(
            found,
            rolls=rolls_of(butt, trial.uses),
            funnel=trial.outcome.funnel,
            influences=tuple(sorted(_influences(ground, trial, question), key=lambda each: -abs(each.wounds))),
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


def _trial(ground: ProvingGround, question: Question) -> Trial:
    attacker, target = ground.units
    ground.oppose(attacker, target)
    return Trial.of(
        attacker, quarry_of(ground, target, question), question, weapons_allowed(ground, [attacker], question)
    )


def _one_sided(ground: ProvingGround, trial: Trial) -> Odds:
    own = own_losses(ground.units[ATTACKER], trial.quarry, trial.uses)
    return Odds(**structs.asdict(trial.outcome.losses), own_losses=own, approximations=tuple(trial.approximations))


def _fought(ground: ProvingGround, trial: Trial, question: Question) -> Odds:
    """Each side chooses its weapons as it would if it were not struck back."""
    (attacker, target), back = ground.units, structs.replace(question, weapons=(), facing="")
    answer = Trial.of(target, quarry_of(ground, attacker, back), back, weapons_allowed(ground, [target], back))
    ours, theirs = answer.quarry, trial.quarry
    blows = exchange(Fighter(ours.butt, trial.uses, ours.standing), Fighter(theirs.butt, answer.uses, theirs.standing))
    inexact = dict.fromkeys([*trial.approximations, *answer.approximations, *map(str, sorted(blows.shortcuts))])
    return Odds(
        **structs.asdict(_losses(blows, 1)),
        own_losses=_losses(blows, 0),
        combat=combat_of(ground, (ours, theirs), blows),
        approximations=tuple(inexact),
    )


def _losses(blows: Exchange, side: int) -> Losses:
    return blows.sides[side].losses(blows.chances.sum(axis=1 - side))


def _influences(ground: ProvingGround, trial: Trial, question: Question) -> Iterator[Influence]:
    """The attack is worked out again without each rule that it met."""
    for (player, rule), written in list(ground.rules_met.items()):
        if rule not in _WHAT_THINGS_ARE:
            without = _trial(ground.without(player, rule), question).outcome
            if abs(wounds := mean(trial.outcome.losses.wounds_lost) - mean(without.losses.wounds_lost)) > 1e-9:
                yield Influence(rule=written, of_attacker=player == ATTACKER, wounds=wounds)


def _charge(ground: ProvingGround, inches: float) -> Charge:
    unit = ground.units[ATTACKER]
    modifier = None if ground.forbids(unit, Act.CHARGE) else prospects.charge_modifier(ground, unit)

    def chance(distance: float) -> float:
        return 0.0 if modifier is None else prospects.charge_chance(distance, modifier)

    return Charge(
        inches=inches, chance=chance(inches), by_inches=tuple(map(chance, range(prospects.LONGEST_CHARGE + 1)))
    )


CALCULATOR: Calculator = _SecondEditionOdds()
