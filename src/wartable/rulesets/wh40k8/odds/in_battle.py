"""The odds of some attacks in a battle, between two units as they now are."""

from collections.abc import Sequence

from msgspec import structs

from wartable.engine.state import Unit
from wartable.odds.answer import Odds
from wartable.odds.loadouts import volleys_of
from wartable.odds.rolls import denials, rolls_of
from wartable.rulesets.wh40k8.attacks.allocation import dearness, eligible
from wartable.rulesets.wh40k8.attacks.attack_data import attack_of
from wartable.rulesets.wh40k8.attacks.sequence import Use, volleys
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.odds.caveats import approximations
from wartable.rulesets.wh40k8.odds.translation import butt_of, in_the_kernel, own_losses


def exact(battle: Battle40k, target: Unit, uses: Sequence[Use]) -> Odds:
    """What `resolve` would do, if nobody bought a re-roll and wounds went where they are suggested to."""
    gathered = volleys(battle, target, uses)
    made = [in_the_kernel(battle, use, target, [use.model]) for alike in gathered.values() for use in alike]
    wound = next((each for aim in gathered for each in attack_of(aim).to_wound.outcomes if each), None)
    rank, first = dearness(battle, target, wound), eligible(battle, target)
    butt = butt_of(battle, sorted(target.models, key=lambda model: (model not in first, rank(model), -model)))
    outcome = butt.outcome(volleys_of(made), in_order=True)
    return Odds(
        **structs.asdict(outcome.losses),
        attacker=battle.name(battle.unit_of(uses[0].model)) if uses else "",
        target=battle.name(target),
        rolls=rolls_of(butt, made),
        funnel=outcome.funnel,
        own_losses=own_losses(battle, made),
        reasons=tuple(denials(butt, made)),
        approximations=tuple(dict.fromkeys(approximations(battle, target, made))),
    )
