"""This edition's odds, as the rest of wartable reaches them."""

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from msgspec import structs

from wartable.armies.army import Army
from wartable.engine.state import Unit
from wartable.engine.weighing import ATTACKER, TARGET
from wartable.errors import BadInputError
from wartable.odds.answer import Charge, Odds, mean
from wartable.odds.calculator import Calculator, Cell, Side
from wartable.odds.exact import Butt
from wartable.odds.question import Question
from wartable.odds.rolls import denials, rolls_of
from wartable.rulesets.wh40k8.charge.prospects import charge_chances
from wartable.rulesets.wh40k8.lists.coverage import unapplied_on
from wartable.rulesets.wh40k8.odds.fight import fought
from wartable.rulesets.wh40k8.odds.proving_ground import ProvingGround
from wartable.rulesets.wh40k8.odds.translation import butt_of, own_losses
from wartable.rulesets.wh40k8.odds.trial import Trial, idle_weapons, weapons_allowed
from wartable.rulesets.wh40k8.phrases import PHRASES
from wartable.rulesets.wh40k8.phrases.attacks import BOLTER_DISCIPLINE
from wartable.rulesets.wh40k8.profiles import Stat, WeaponProfile

_NO_MARKERS = "no weapon uses a blast marker or a template. Leave out --under, --ranks and --spacing."
_MEANINGLESS = {
    "cover": "cover adds 1 to a save, and is not a save of its own. Give --in-cover instead.",
    "facing": "no model has armour facings. Leave out --facing.",
    "profile": "no model has profiles to aim at. Leave out --profile.",
    "objective": "there are no Strategic Objectives. Name a unit as the target instead.",
    "under": _NO_MARKERS,
    "ranks": _NO_MARKERS,
    "spacing": _NO_MARKERS,
}


class _EighthEditionOdds:
    options = frozenset({"in_cover"})
    choices: Mapping[str, Sequence[str]] = {}
    examples = "Re-roll hits (1)", "To be hit (-1)"

    def odds(self, attacker: Side, target: Side, question: Question) -> Odds:
        _refuse_the_meaningless(question)
        began, sides = time.perf_counter(), (attacker, target)
        ground = ProvingGround(sides, question)
        unit, struck = ground.army(ATTACKER)[-1], ground.army(TARGET)[-1]
        allowed = weapons_allowed(ground, [unit], question)
        trial = _trial_on(question, allowed, ground)
        found = fought(ground, unit, struck, trial, question) if question.fight else _one_sided(ground, trial)
        seconds, again = time.perf_counter() - began, partial(_trial_on, question, allowed)
        influences = ground.influences(_lost(trial), lambda other: _lost(again(other)))
        return structs.replace(
            found,
            rolls=rolls_of(trial.butt, trial.uses),
            funnel=trial.outcome.funnel,
            influences=influences,
            charge=Charge.of(question.range, charge_chances(ground, unit)) if question.in_combat else None,
            reasons=(
                *dict.fromkeys(idle_weapons(ground, unit, struck, question, allowed)),
                *denials(trial.butt, trial.uses),
            ),
            unapplied=tuple(dict.fromkeys(rule for side in sides for rule in unapplied_on(side.army, side.units))),
            assumptions=(*found.assumptions, *_assumptions(ground, struck)),
            seconds=seconds,
        )

    def grid(self, attackers: Army, targets: Army, question: Question) -> list[list[Cell]]:
        _refuse_the_meaningless(question)
        if question.fight:
            raise BadInputError("A matchup is of one side's attacks. Ask for close combat without the whole fight.")
        ground = ProvingGround([Side(army, tuple(range(len(army.units)))) for army in (attackers, targets)], question)
        allowed, columns = weapons_allowed(ground, ground.army(ATTACKER), question), []
        for target in ground.army(TARGET):
            column = []
            for unit in ground.army(ATTACKER):
                ground.oppose([unit], [target])
                trial = Trial.of(ground, unit, target, _butt(ground, target), question, allowed)
                column.append(Cell(trial.outcome.losses, trial.approximations))
            columns.append(column)
        return [list(row) for row in zip(*columns, strict=True)]

    def rule_names(self) -> list[str]:
        return PHRASES.names


def _refuse_the_meaningless(question: Question) -> None:
    for option, why in _MEANINGLESS.items():
        if getattr(question, option) != getattr(Question(), option):
            raise BadInputError(f"In this edition {why}")


def _butt(ground: ProvingGround, unit: Unit) -> Butt:
    return butt_of(ground, reversed(unit.models))


def _trial_on(question: Question, allowed: Collection[WeaponProfile] | None, ground: ProvingGround) -> Trial:
    """The attack of one side's last unit on the other's. Any other units lend only their auras."""
    ours, theirs = ground.army(ATTACKER), ground.army(TARGET)
    ground.oppose(ours, theirs)
    return Trial.of(ground, ours[-1], theirs[-1], _butt(ground, theirs[-1]), question, allowed)


def _lost(trial: Trial) -> float:
    return mean(trial.outcome.losses.wounds_lost)


def _one_sided(ground: ProvingGround, trial: Trial) -> Odds:
    own, inexact = own_losses(ground, trial.uses), tuple(trial.approximations)
    return Odds(**structs.asdict(trial.outcome.losses), own_losses=own, approximations=inexact)


def _assumptions(ground: ProvingGround, target: Unit) -> Iterator[str]:
    for *others, last in (ground.army(ATTACKER), ground.army(TARGET)):
        yield from (
            f"{ground.name(other)} stands by {ground.name(last)}, and lends only its auras." for other in others
        )
    if (ATTACKER, BOLTER_DISCIPLINE) in ground.rules_met:
        yield f"It is matched play, so {BOLTER_DISCIPLINE} applies."
    if len({ground.stat(model, Stat.T) for model in ground.kinds(target)}) > 1:
        yield "Every wound roll is against the Toughness that most of the target's models have at the start."


CALCULATOR: Calculator = _EighthEditionOdds()
