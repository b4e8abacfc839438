"""One unit's attack, with the weapons that serve it best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, Self

from msgspec import structs

from wartable.engine.state import Unit
from wartable.odds.answer import Losses, Odds, Reason
from wartable.odds.exact import Outcome
from wartable.odds.loadouts import Loadout, Use, best_loadouts
from wartable.odds.rolls import denials, rolls_of
from wartable.odds.stage import wounds_of
from wartable.odds.volley import Strike
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.attacks.titan_hits import is_critical
from wartable.rulesets.hh3.odds.quarry import DistantQuarry, Quarry
from wartable.rulesets.hh3.odds.uses import Armed, own_losses
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.titans.shields import shields_up


class Way(Protocol):
    """How a unit could attack."""

    armed: Armed
    reasons: dict[str, Reason]

    def choices(self) -> list[list[Loadout]]:
        """For each group of models that choose together, what they could use."""


class Trial(NamedTuple):
    """An attack, worked out."""

    unit: Unit
    quarry: Quarry | DistantQuarry
    way: Way
    uses: list[Use]
    outcome: Outcome

    @classmethod
    def of(cls, unit: Unit, quarry: Quarry | DistantQuarry, way: Way, *, in_order: bool = False) -> Self:
        """Blows come `in_order` of Initiative, and Fire Groups in whichever order does most."""
        return cls(unit, quarry, way, *best_loadouts(quarry.butt, way.choices(), in_order=in_order))

    @property
    def losses(self) -> Losses:
        """The target's."""
        quarry, losses = self.quarry, self.outcome.losses
        if isinstance(quarry, Quarry) and quarry.battle.is_titan(quarry.unit):
            return structs.replace(losses, whole=quarry.battle.profiles[quarry.models[0]].wounds)
        return losses

    @property
    def approximations(self) -> tuple[str, ...]:
        """Each way in which its odds differ from what the dice would do."""
        inexact = _inexact(self.quarry, self.uses) if isinstance(self.quarry, Quarry) else ()
        return *inexact, *map(str, sorted(self.outcome.shortcuts))

    def explained(self) -> Odds:
        """Its outcome if the target does not answer, with how that comes about."""
        butt, used = self.quarry.butt, {use.attack(None).weapon for use in self.uses}
        return Odds(
            **structs.asdict(self.losses),
            rolls=rolls_of(butt, self.uses),
            funnel=self.outcome.funnel,
            own_losses=own_losses(self.quarry.battle, self.unit, self.uses, self.way.armed),
            reasons=(*(why for name, why in self.way.reasons.items() if name not in used), *denials(butt, self.uses)),
            approximations=self.approximations,
            assumptions=tuple(self._assumptions()),
        )

    def _assumptions(self) -> Iterator[str]:
        wounds = wounds_of(Strike(use.attack(None)) for use in self.uses)
        if len(self.quarry.butt.target.victims) > 1 and any(AttackFact.PRECISION in each.traits for each in wounds):
            yield "The attacker allocates each of its wounds where it takes most, and of equals to the first listed."


def _inexact(quarry: Quarry, uses: Sequence[Use]) -> Iterator[str]:
    battle, unit = quarry.battle, quarry.unit
    attacks = [attack for use in uses if isinstance(attack := use.attack(None), Attack3e)]
    if any(use.strays[0] for use in uses):
        yield "Each Blast marker is placed over the middle of the target, and scatters afresh for each miss."
    if battle.is_titan(unit) and any(use.strays[0] for use in uses):
        yield "A scattered hit that meets no void shield is given to another Profile, and left out."
    tests = (test for attack in attacks for test in Strike(attack).wound_rolls())
    if (battle.is_titan(unit) or shields_up(battle, unit)) and any(map(is_critical, tests)):
        yield "Critical Hits are resolved as they are rolled, and not after the rest of their group."
    if quarry.sheltered and any(AttackFact.PRECISION in each.traits for each in wounds_of(map(Strike, attacks))):
        yield "The attacker picks out any model, even one that a rule shelters."
    if len({use.step for use in uses}) > 1:
        yield from _between_steps(quarry, attacks)


def _between_steps(quarry: Quarry, attacks: Sequence[Attack3e]) -> Iterator[str]:
    battle = quarry.battle
    if len({(battle.stat(model, Stat.T), battle.stat(model, Stat.WS)) for model in battle.kinds(quarry.unit)}) > 1:
        yield "Every blow is against the Weapon Skill and Toughness that most of the target has at the start."
    if any(attack.jolts for attack in attacks) or any(wound.saps for wound in wounds_of(map(Strike, attacks))):
        yield "What Shock and Phage do in one Initiative Step does not change the next."
