"""A whole fight: one unit strikes, and the survivors of the other strike back."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from wartable.engine.state import Unit
from wartable.odds.answer import Odds
from wartable.odds.exchange import Fighter, exchange
from wartable.odds.question import Question
from wartable.odds.target import Survivors
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.odds.caveats import weakens
from wartable.rulesets.wh40k8.odds.translation import butt_of, in_ranks
from wartable.rulesets.wh40k8.odds.trial import Trial
from wartable.rulesets.wh40k8.profiles import Stat

_ASSUMED = "The attacker strikes first, each unit fights once, and the Morale tests are still to come."
_UNWEAKENED = "The target strikes back with the top row of its damage track."


def fought(battle: Battle40k, unit: Unit, target: Unit, trial: Trial, question: Question) -> Odds:
    """Each side chooses its weapons, and their order, as it would if it were not struck."""
    reply = Trial.of(battle, target, unit, butt_of(battle, reversed(unit.models)), question, None)
    ours = _fighter(battle, unit, trial, reply, after=0)
    blows = exchange(ours, _fighter(battle, target, reply, trial, after=len(trial.outcome.funnel)))
    inexact = [*trial.approximations, *reply.approximations]
    inexact += [_UNWEAKENED] if weakens(battle, target, Stat.WS, Stat.S, Stat.A) else []
    return Odds(
        **structs.asdict(blows.losses(1)),
        own_losses=blows.losses(0),
        struck_back=True,
        approximations=tuple(dict.fromkeys(inexact)),
        assumptions=(_ASSUMED,),
    )


def _fighter(battle: Battle40k, unit: Unit, own: Trial, against_it: Trial, *, after: int) -> Fighter:
    """Each of its weapons has a step of its own, after so many others."""
    steps = {volley.name: -place for place, volley in enumerate(own.outcome.funnel, start=after)}
    uses = [use._replace(step=steps[use.volley]) for use in own.uses]
    return Fighter(against_it.butt, uses, partial(_standing, in_ranks(battle, reversed(unit.models))))


def _standing(ranks: Sequence[Sequence[int]], survivors: Survivors) -> list[int]:
    return [model for rank, left in zip(ranks, survivors, strict=True) for model in rank[len(rank) - left :]]
