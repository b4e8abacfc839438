"""A volley worked out shot by shot. It is exact where the order of its wounds makes no difference."""

from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce

from wartable.effects.attack import Attack, Bonus, Check, Wound
from wartable.odds.casualties import Casualties
from wartable.odds.transitions import Transition, Weights
from wartable.odds.volley import Hits, Strike


class Chain:
    """Each shot is one transition between the states of the target."""

    def __init__(self, strikes: Sequence[Strike], casualties: Casualties) -> None:
        self._strikes, self._casualties = strikes, casualties
        self._shot = cache(self._work_out_shot)

    def ahead(self, chances: Weights, values: Weights) -> Weights:  # noqa: ARG002 - nobody has a choice to make
        """The chances of the states after the volley."""
        for strike in self._strikes:
            chances = strike.fired(chances, partial(self._ahead, strike))
        return chances

    def behind(self, values: Weights, starts: Weights) -> Weights:  # noqa: ARG002 - all cost no more than one
        """The mean, from each state, of the value of the state that the volley leaves."""
        for strike in reversed(self._strikes):
            values = strike.fired(values, partial(self._behind, strike))
        return values

    def _ahead(self, strike: Strike, hits: Hits, chances: Weights, shots: int) -> Weights:
        return self._shot(strike, hits).ahead(chances, shots) if any(chance for _, chance in hits) else 0 * chances

    def _behind(self, strike: Strike, hits: Hits, values: Weights, shots: int) -> Weights:
        return self._shot(strike, hits).behind(values, shots) if any(chance for _, chance in hits) else 0 * values

    def _work_out_shot(self, strike: Strike, hits: Hits) -> Transition:
        parts = []
        for scored, chance in hits:
            to_wound, beneath = strike.landing(scored)
            hit, counts = to_wound and self._hit(to_wound, strike.attack), dict(beneath)
            so_far = self._casualties.nothing
            for count in range(max(counts) + 1):
                if hit and count:
                    so_far = hit if count == 1 else so_far.then(hit)
                parts.append((chance * counts.get(count, 0.0), so_far))
        return Transition.mixed(parts)

    def _hit(self, to_wound: Check[Wound], attack: Attack | None) -> Transition:
        """`attack` is None for an extra hit, which brings no more."""
        casualties = self._casualties
        if whole := casualties.whole_hit(to_wound):
            return whole
        extra = self._hit(attack.extra_hit, None) if attack and attack.extra_hit else None
        parts = [(1 - to_wound.chance, casualties.nothing)]
        for wound, chance in to_wound.chances().items():
            brings_hits = bool(attack and extra and attack.extra_hit_rule in wound.traits)
            for count, part in enumerate(casualties.by_unsaved(wound, brings_hits)):
                for _ in range(count):
                    part = part.then(extra or casualties.nothing)
                parts.append((chance, part))
        hit, impact = Transition.mixed(parts), to_wound.impact
        if impact and impact.shield and casualties.target.shields:
            return casualties.shielded(1.0 if impact.overloads else impact.shield.chance, hit)
        return reduce(Transition.then, self._brought(to_wound.bonus), hit) if to_wound.bonus else hit

    def _brought(self, bonus: Bonus) -> Iterator[Transition]:
        """The further hits and attacks that a hit brings."""
        yield from (self._hit(to_wound, None) for to_wound in bonus.hits)
        for to_hit in bonus.attacks:
            hits = [(chance, self._hit(to_wound, None)) for to_wound, chance in to_hit.chances().items()]
            yield Transition.mixed([(1 - to_hit.chance, self._casualties.nothing), *hits])
