"""The ways in which an answer is not exact."""

from collections.abc import Iterable, Iterator

from wartable.engine.state import Unit
from wartable.odds.loadouts import Use
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Stat

_INTERCEPTIONS = (AttackTiming.WOUNDED, AttackTiming.UNSAVED, AttackTiming.LOSING)


def approximations(battle: Battle40k, target: Unit, uses: Iterable[Use]) -> Iterator[str]:
    """What the dice would do, and the odds leave out."""
    if weakens(battle, target, Stat.SV):
        yield "The target keeps its Save as it loses Wounds."
    for model in battle.kinds(target):
        guards = (each.rule for timing in _INTERCEPTIONS for each in battle.in_force(model, timing))
        yield from (f"No other model takes a wound for the target ({rule})." for rule in guards)
    for attack in (use.attack(None) for use in uses):
        hits = attack.to_hit.outcomes if attack.to_hit and attack.backfire else ()
        if any(hit and hit.bonus and hit.bonus.attacks for hit in hits):
            yield f"The extra attacks of {attack.weapon} do not overheat."


def weakens(battle: Battle40k, unit: Unit, *stats: Stat) -> bool:
    """Whether a damage track in a unit changes any of some characteristics."""
    tracks = (battle.profiles[model].track for model in battle.kinds(unit))
    return any(len({band.characteristics[stat] for band in track}) > 1 for track in tracks for stat in stats)
