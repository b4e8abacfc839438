"""What a trial comes to for both units: an attack by itself, or a whole round of combat."""

from msgspec import structs

from wartable.engine.state import Unit
from wartable.odds.answer import Odds
from wartable.odds.exchange import Fighter, exchange
from wartable.odds.question import Question
from wartable.rulesets.hh2.odds.combat import combat_of
from wartable.rulesets.hh2.odds.overheating import own_losses
from wartable.rulesets.hh2.odds.proving_ground import ProvingGround
from wartable.rulesets.hh2.odds.trial import Trial, quarry_of, weapons_allowed
from wartable.rulesets.hh2.profiles import WeaponProfile


def trial_on(ground: ProvingGround, question: Question, named: set[WeaponProfile] | None = None) -> Trial:
    """The attack of the first of a ground's two units on the second. `named` are the weapons asked for, if known."""
    attacker, target = ground.units
    ground.oppose(attacker, target)
    quarry = quarry_of(ground, target, question)
    return Trial.of(attacker, quarry, question, named or weapons_allowed(ground, [attacker], question))


def one_sided(attacker: Unit, trial: Trial) -> Odds:
    """The target does not answer, but the attacker's weapons may turn on it."""
    own = own_losses(attacker, trial.quarry, trial.uses)
    return Odds(**structs.asdict(trial.outcome.losses), own_losses=own, approximations=tuple(trial.approximations))


def fought(ground: ProvingGround, trial: Trial, question: Question) -> Odds:
    """Each side chooses its weapons as it would if it were not struck back."""
    (attacker, target), back = ground.units, structs.replace(question, weapons=(), facing="")
    answer = Trial.of(target, quarry_of(ground, attacker, back), back, weapons_allowed(ground, [target], back))
    ours, theirs = answer.quarry, trial.quarry
    blows = exchange(Fighter(ours.butt, trial.uses, ours.standing), Fighter(theirs.butt, answer.uses, theirs.standing))
    inexact = dict.fromkeys([*trial.approximations, *answer.approximations, *map(str, sorted(blows.shortcuts))])
    return Odds(
        **structs.asdict(blows.losses(1)),
        own_losses=blows.losses(0),
        struck_back=True,
        combat=combat_of(ground, (ours, theirs), blows),
        approximations=tuple(inexact),
    )
