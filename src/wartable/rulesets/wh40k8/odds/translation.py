"""Attacks and targets as the kernel takes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby

from wartable.dice import Dice
from wartable.effects.attack import ONE, Attack
from wartable.engine.state import Unit
from wartable.odds import loadouts
from wartable.odds.answer import Losses
from wartable.odds.backfires import backfires, together
from wartable.odds.exact import Butt
from wartable.odds.target import Target, Victim
from wartable.rulesets.wh40k8.attacks.attack_data import attack_of, take_aim
from wartable.rulesets.wh40k8.attacks.defence import defence_of
from wartable.rulesets.wh40k8.attacks.numbers import hit_rolls, multiple, repeated
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.attacks.wound_rolls import without_a_roll
from wartable.rulesets.wh40k8.battle import Battle40k


def in_the_kernel(battle: Battle40k, use: Use, target: Unit, models: Sequence[int]) -> loadouts.Use:
    """A use, made by each of some models that are alike."""
    aim = take_aim(battle, use, Quarry.of(battle, target))
    attack = _so_many(attack_of(aim), use.attacks, hit_rolls(battle, use.model, use.weapon, aim.facts))
    return loadouts.Use(use.weapon.name, tuple(models), partial(_always, attack))


def in_ranks(battle: Battle40k, models: Iterable[int]) -> list[list[int]]:
    """Some models, in runs of those that are alike."""
    return [
        list(run) for _, run in groupby(models, key=lambda model: (battle.kind(model), battle.models[model].wounds))
    ]


def butt_of(battle: Battle40k, models: Iterable[int]) -> Butt:
    """Some models, which take wounds in the order given."""
    victims = (
        Victim(count, battle.models[first].wounds, partial(defence_of, battle, first), battle.profiles[first].name)
        for first, count in ((rank[0], len(rank)) for rank in in_ranks(battle, models))
    )
    return Butt(Target(tuple(victims), pools=False))


def own_losses(battle: Battle40k, uses: Iterable[loadouts.Use]) -> Losses | None:
    """What a unit loses to its own weapons; None if none of them can hurt it."""
    risks: dict[int, list[loadouts.Use]] = {}
    for use in uses:
        if (attack := use.attack(None)).backfire:
            harm = partial(_always, Attack("", ONE, None, without_a_roll(attack.backfire.wound)))
            for model in use.models:
                risks.setdefault(model, []).append(loadouts.Use(use.volley, (model,), harm, backfires(attack)))
    if not risks:
        return None
    unhurt = Losses(slain=(1.0, 0.0), wounds_lost=(1.0,), destroyed=0.0)
    return together(
        butt_of(battle, [model]).outcome(loadouts.volleys_of(risks[model]), in_order=True).losses
        if model in risks
        else unhurt
        for model in battle.unit_of(next(iter(risks))).models
    )


def _always(attack: Attack, _aspect: object) -> Attack:
    return attack


@lru_cache(maxsize=4096)
def _so_many(attack: Attack, attacks: Dice, each: Dice) -> Attack:
    """Where both the attacks and the hit rolls of each are random, every number of attacks is a variant."""
    if not (attacks.count and each.count):
        counts = [(1.0, repeated(each, attacks.plus) if each.count else multiple(attacks, each.plus))]
    else:
        counts = [(chance, repeated(each, count)) for count, chance in attacks.chances()]
    ways = [(chance * share, replace(way, shots=shots)) for chance, way in attack.ways for share, shots in counts]
    return replace(attack, shots=counts[len(counts) // 2][1], variants=tuple(ways) if len(ways) > 1 else ())
