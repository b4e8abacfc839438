"""Choosing the weapons that take most Wounds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from wartable.effects.attack import Attack
from wartable.odds.answer import mean
from wartable.odds.exact import Butt, Outcome
from wartable.odds.volley import ONE_HIT, WIDE, Beneath, Landing, Strike, Volley

_CLOSE_CALL = 0.51
"""A loadout whose estimate is less than this share of the best is not worked out exactly."""


class Use(NamedTuple):
    """One weapon in the hands of some models that are alike."""

    volley: str
    """Uses with the same name pool their wounds."""
    models: tuple[int, ...]
    attack: Callable[[Hashable], Attack]
    """Given the target's aspect."""
    hits: Beneath = ONE_HIT
    step: int = 0
    """Where volleys come in a fixed order, the highest is first."""
    strays: Landing = WIDE


Loadout: TypeAlias = tuple[Use, ...]
"""What some models can use together."""


def volleys_of(uses: Iterable[Use]) -> list[Volley]:
    """Some uses, gathered into volleys in the order of their steps."""
    gathered: dict[str, list[Use]] = defaultdict(list)
    for use in sorted(uses, key=lambda use: -use.step):
        gathered[use.volley].append(use)
    return [Volley(name, cache(partial(_strikes, own))) for name, own in gathered.items()]


def estimate(butt: Butt, use: Use) -> float:
    """About how many Wounds a use takes from a target too large to be wiped out."""
    beneath = sum(count * chance for count, chance in use.hits)
    return len(use.models) * beneath * butt.estimate(use.attack(butt.unharmed))


def best_loadouts(
    butt: Butt, choices: Sequence[Sequence[Loadout]], *, in_order: bool = False
) -> tuple[list[Use], Outcome]:
    """One loadout from each choice, and their outcome. Estimates rank them, and close calls are settled exactly."""
    ranked = [_contenders(butt, options) for options in choices if options]
    chosen = [options[0] for options in ranked]

    def outcome_of(loadouts: list[Loadout]) -> Outcome:
        return butt.outcome(volleys_of(use for loadout in loadouts for use in loadout), in_order=in_order)

    best = outcome_of(chosen)
    for number, options in enumerate(ranked):
        for option in options[1:]:
            tried = outcome_of(others := [*chosen[:number], option, *chosen[number + 1 :]])
            if mean(tried.losses.wounds_lost) > mean(best.losses.wounds_lost) + 1e-12:
                chosen, best = others, tried
    return [use for loadout in chosen for use in loadout], best


def _contenders(butt: Butt, options: Sequence[Loadout]) -> list[Loadout]:
    if len(options) == 1:
        return list(options)
    estimates = [sum(estimate(butt, use) for use in option) for option in options]
    best, *others = sorted(range(len(options)), key=lambda number: -estimates[number])
    return [options[best], *(options[each] for each in others if estimates[each] > _CLOSE_CALL * estimates[best])]


def _strikes(uses: Sequence[Use], aspect: Hashable) -> tuple[Strike, ...]:
    bearers: Counter[tuple[Attack, Beneath, Landing]] = Counter()
    for use in uses:
        bearers[use.attack(aspect), use.hits, use.strays] += len(use.models)
    return tuple(Strike(attack, count, hits, strays) for (attack, hits, strays), count in bearers.items() if count)
