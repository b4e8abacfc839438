"""A unit as wounds meet it, and what one wound does to one of its models."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import comb
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from wartable.effects.attack import Check, Defence, Mishap, Wound
from wartable.odds.answer import WOUNDS

Survivors: TypeAlias = tuple[int, ...]
"""How many models are left of each of a target's victims."""
State = TypeVar("State", bound=Hashable)


class Turn(NamedTuple, Generic[State]):
    """One way in which a hit can end for a machine, and what it adds to the counts along the way."""

    state: State
    chance: float
    wounds: int = 0
    unsaved: int = 0
    wasted: int = 0


class Machine(Protocol[State]):
    """A lone model for which every hit may change what the next one meets. Its ruleset says how."""

    def states(self) -> Sequence[State]:
        """All that it can be left in, the present one first."""

    def after(self, state: State, to_wound: Check[Wound]) -> Iterable[Turn[State]]:
        """The ways in which a hit can end. With what chance is left, it does nothing."""

    def lost(self, state: State) -> int:
        """The Wounds that it has lost since the first."""

    def is_destroyed(self, state: State) -> bool:
        """Whether that is the end of it."""

    def milestones(self, state: State) -> Mapping[str, bool]:
        """What else a player would ask the chance of, as words that follow 'Chance that', and whether each is so."""


class Victim(NamedTuple):
    """Some models that are alike, each with so many Wounds left."""

    models: int
    wounds: int
    defence: Callable[[Wound], Defence]
    name: str = ""
    leader: bool = False
    """Whether one that is hurt may be passed over while others are left."""
    scars: int = 1
    """How many states of repair one can be in: see `Defence.aftermath`."""


class Target(NamedTuple):
    """A unit, with its models in the order in which its player gives them wounds."""

    victims: tuple[Victim, ...]
    shields: int = 0
    picked_out_by: str = ""
    """The trait of the wounds that the attacker allocates."""
    first: str = ""
    """The trait of the wounds that must be allocated before all others."""
    aspect: Callable[[Survivors], Hashable] = lambda _: None
    """All that an attack needs to know of the models that are left, such as the Toughness of most."""
    wounds_name: str = WOUNDS
    pools: bool = True
    """Whether a volley's wounds gather in pools that its player orders. If not, each is allocated as it is rolled."""
    order: Callable[[Wound], Any] | None = None
    """The key that sorts a volley's pools, where the rules order them and its player does not."""
    machine: Machine[Any] | None = None
    """If given, this takes the hits, and its one victim serves only for estimates and for the saves that are shown."""

    @property
    def models(self) -> int:
        """How many models it has."""
        return sum(victim.models for victim in self.victims)

    @property
    def wounds(self) -> int:
        """How many Wounds they have between them."""
        return sum(victim.models * victim.wounds for victim in self.victims)


class Harm(NamedTuple):
    """One way in which a wound can end for the model that it is allocated to."""

    left: int
    scars: int = 0
    unsaved: int = 0
    wasted: int = 0
    """The damage that the model had no Wounds left to lose to."""


def harms(wound: Wound, defence: Defence, left: int, scars: int = 0) -> dict[Harm, float]:
    """The probability of each way in which a wound can end for a model with so many Wounds left."""
    chances, unsaved = {Harm(left, scars): 1.0}, defence.unsaved
    for _ in range(wound.repeats):
        after: dict[Harm, float] = defaultdict(float)
        for harm, chance in chances.items():
            if unsaved < 1:
                after[harm] += chance * (1 - unsaved)
            for worse, share in _unsaved(wound, defence, harm) if unsaved else ():
                after[worse] += chance * unsaved * share
        chances = after
    return chances


def _unsaved(wound: Wound, defence: Defence, harm: Harm) -> list[tuple[Harm, float]]:
    mishaps = defence.aftermath[harm.scars] if defence.aftermath else (Mishap(0, harm.scars, 1.0),)
    ends = []
    for damage, chance in ((max(harm.left, 1), 1.0),) if defence.fatal else _damage(wound, defence):
        for more, scars, share in mishaps:
            left = max(0, harm.left - damage - more)
            wasted = harm.wasted + max(0, damage - harm.left)
            ends.append((Harm(left, scars if left else 0, harm.unsaved + 1, wasted), chance * share))
    return ends


def _damage(wound: Wound, defence: Defence) -> list[tuple[int, float]]:
    """The chances of the damage that is not shrugged off."""
    rolled = defence.damage_chances(wound)
    if defence.shrug is None:
        return list(rolled)
    felt = 1 - defence.shrug.chance
    return [
        (kept, chance * comb(damage, kept) * felt**kept * (1 - felt) ** (damage - kept))
        for damage, chance in rolled
        for kept in range(damage + 1)
    ]
