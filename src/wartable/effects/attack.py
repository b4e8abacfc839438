"""An attack as data. A ruleset works it out from the effects in force; the dice and the odds both read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from wartable.dice import Dice
from wartable.effects.damage import DamageRoll
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ModifyRoll, Reroll, SucceedOn, Which

FACES = range(1, 7)
ONE = Dice(plus=1)
EVERYTHING = 999
"""A loss of more Wounds than any model has."""
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class SecondTry(Generic[Outcome]):
    """A re-roll: the natural faces that are picked up, and what each face then means."""

    rule: str
    faces: frozenset[int]
    outcomes: tuple[Outcome | None, ...]
    limit: int | None = None
    """How many dice each bearer may re-roll; None for all."""


@dataclass(frozen=True)
class Check(Generic[Outcome]):
    """The roll of one D6. `outcomes[face - 1]` is what a natural face leads to, or None if it fails.

    Checks compare by value, because dice for equal checks are thrown together.
    """

    roll: str
    name: str
    need: int | None
    """What the modified die must reach; None if no roll is enough."""
    outcomes: tuple[Outcome | None, ...]
    modifier: int = 0
    second_try: SecondTry[Outcome] | None = None
    rules: tuple[str, ...] = ()
    """The special rules that shaped the roll."""
    impact: "Impact | None" = None
    """For the roll that a hit leads to, what the hit does first. The odds leave it out."""
    bonus: "Bonus | None" = None
    """For the roll that a hit leads to, what else the hit brings afterwards."""
    automatic: bool = False
    """Whether every face leads to the same, so that no die is thrown."""

    def __hash__(self) -> int:
        return hash((self.roll, self.need, self.modifier, self.rules))

    @property
    def dice(self) -> str:
        """What is thrown, if it is not one D6."""
        return ""

    def naturals(self) -> tuple[float, ...]:
        """The probability of each natural result, from 1."""
        return (1 / len(FACES),) * len(FACES)

    def chances(self, *, with_second_try: bool = True) -> dict[Outcome, float]:
        """The probability of each outcome other than failure."""
        again = self.second_try if with_second_try else None
        naturals = self.naturals()
        chances: dict[Outcome, float] = {}
        for face, (first, share) in enumerate(zip(self.outcomes, naturals, strict=True), start=1):
            results = zip(again.outcomes, naturals, strict=True) if again and face in again.faces else ((first, 1.0),)
            for outcome, chance in results:
                if outcome is not None and share * chance:
                    chances[outcome] = chances.get(outcome, 0.0) + share * chance
        return chances

    @cached_property
    def chance(self) -> float:
        """The probability of success, with any re-roll."""
        return sum(self.chances().values())


@dataclass(frozen=True)
class Wound:
    """A wound waiting to be allocated. Equal wounds share a pool."""

    strength: int
    ap: int | None
    traits: frozenset[str] = frozenset()
    damage: Dice = ONE
    repeats: int = 1
    """How many separate saves it forces on the model that it is allocated to."""
    severity: int = 0
    """What it adds to a roll on a damage table."""
    unit_statuses: tuple[str, ...] = ()
    """What it leaves on the unit that it is allocated to, even if it is saved."""
    model_statuses: tuple[str, ...] = ()
    """What it leaves on a model that fails to save it, and survives."""
    damage_roll: DamageRoll | None = None
    """How its damage is rolled, where rules have a say in that."""
    spills: bool = False
    """Whether damage that a model has no Wounds left for passes to the next."""
    then: "Wound | None" = None
    """Another that is allocated straight after it, even if it is saved."""
    brings: "Check[Wound] | None" = field(default=None, hash=False)
    """The wound roll of the automatic hit that it brings if it is not saved."""
    saps: tuple[str, ...] = field(default=(), hash=False)
    """The characteristics that its whole unit loses a point of, if it is not saved."""
    collapses: int = field(default=1, hash=False)
    """How many shields it brings down, if it brings down any."""

    def in_turn(self) -> "list[Wound]":
        """It, and those that follow it, each by itself."""
        return [replace(self, then=None), *self.then.in_turn()] if self.then else [self]


@dataclass(frozen=True)
class Bonus:
    """What a hit brings besides its own roll to wound."""

    hits: tuple[Check[Wound], ...] = ()
    """The wound roll of each further hit."""
    attacks: tuple[Check[Check[Wound]], ...] = ()
    """The hit roll of each further attack."""


@dataclass(frozen=True)
class Impact:
    """What a hit does to a target before it is rolled for."""

    target: int
    """A model of the unit that is hit."""
    statuses: tuple[str, ...] = ()
    shield: Check[Wound] | None = None
    """The roll to collapse a shield, which takes the hit while one stands."""
    overloads: bool = False
    """Whether it collapses a shield without a roll."""


@dataclass(frozen=True)
class Backfiring:
    """The wound that an attacker suffers for each natural first roll of `on` or less."""

    rule: str
    on: int
    wound: Wound
    once: bool = False
    """Whether several such rolls bring only one wound."""


@dataclass(frozen=True, eq=False)
class Attack:
    """What one model does with one weapon to one target."""

    weapon: str
    shots: Dice
    to_hit: Check[Check[Wound]] | None
    """Each face that hits leads to a wound roll. None if hits are not rolled for."""
    to_wound: Check[Wound]
    """The wound roll of a hit that was not rolled for."""
    extra_hit: Check[Wound] | None = None
    """The wound roll of the automatic hit that each unsaved wound brings."""
    extra_hit_rule: str = ""
    """Also the trait of the wounds that bring one."""
    backfire: Backfiring | None = None
    to_fire: Check[Check[Wound]] | None = None
    """Where hits are not rolled for, a roll that each shot must pass to be fired at all."""
    ranged: bool = False
    variants: "tuple[tuple[float, Attack], ...]" = ()
    """Where each bearer first rolls for something, such as its Strength: the chance of each attack that it makes."""

    @property
    def ways(self) -> "tuple[tuple[float, Attack], ...]":
        """Its variants, or else itself."""
        return self.variants or ((1.0, self),)

    @property
    def first_roll(self) -> Check[Check[Wound]] | None:
        """The roll that stands between a shot and its wound roll, if there is one."""
        return self.to_hit or self.to_fire


class Mishap(NamedTuple):
    """A result of a damage table: the further Wounds that it takes, and the state of repair that it leaves."""

    lost: int
    scars: int
    chance: float


@dataclass(frozen=True, eq=False)
class Defence:
    """How one model fares against one wound."""

    save: Check[bool] | None = None
    mitigation: Check[bool] | None = None
    fatal: bool = False
    """An unsaved wound takes all the model's Wounds."""
    denied: tuple[tuple[str, str], ...] = ()
    """Each rule that might be expected to bear on the wound and does not, with the reason."""
    damage: Dice | None = None
    """The Wounds that an unsaved wound takes, where a rule of the model's changes them."""
    aftermath: tuple[tuple[Mishap, ...], ...] = ()
    """What may follow an unsaved wound, for each state of repair that the model can be in, from the present one."""
    shrug: Check[bool] | None = None
    """A roll for each Wound that would be lost, to keep it."""
    damage_roll: DamageRoll | None = None
    """How an unsaved wound's damage is rolled, where rules have a say in that."""

    def damage_chances(self, wound: Wound) -> tuple[tuple[int, float], ...]:
        """The probability of each amount of damage that an unsaved wound does."""
        return (self.damage_roll or self.damage or wound.damage).chances()

    @cached_property
    def unsaved(self) -> float:
        """The probability that the wound gets through."""
        chance = 1.0
        for check in (self.save, self.mitigation):
            if check is not None:
                chance *= 1 - check.chance
        return chance


class Conventions(NamedTuple):
    """How a ruleset reads a die. In all of them a natural 1 fails."""

    six_succeeds: bool = True
    rerolls_before_modifiers: bool = False
    """Whether a die that only its modifier fails is not yet a failure, for a re-roll."""


_USUAL = Conventions()


def build_check(
    roll: str,
    name: str,
    need: int | None,
    effects: Sequence[RuleEffect],
    outcome: Callable[[int], Outcome],
    conventions: Conventions = _USUAL,
) -> Check[Outcome]:
    """A roll against `need` under the effects on it.

    Where no roll is enough (`need` is None), only a rule that succeeds on a natural face can succeed.
    """
    shaping = [each for each in effects if getattr(each.effect, "roll", None) == roll]
    modifier = sum(each.effect.by for each in shaping if isinstance(each.effect, ModifyRoll))
    unmodified = need if conventions.rerolls_before_modifiers else None
    needs = [each.effect.on + modifier for each in shaping if isinstance(each.effect, SucceedOn)]
    need = min(needs if need is None else [need, *needs], default=None)

    def passes(face: int) -> bool:
        return need is not None and face > 1 and ((face == 6 and conventions.six_succeeds) or face + modifier >= need)

    outcomes = tuple(outcome(face) if passes(face) else None for face in FACES)
    rules = [each.written for each in shaping if not isinstance(each.effect, Reroll)]
    rerolls = [(each.written, each.effect) for each in shaping if isinstance(each.effect, Reroll)]
    if {Which.FAILED, Which.PASSED} <= {reroll.which for _, reroll in rerolls if reroll.limit is None}:
        rules.append(f"the re-rolls of {' and '.join(dict.fromkeys(rule for rule, _ in rerolls))} cancel out")
        rerolls = []
    again = _second_try(rerolls, outcomes, unmodified) if rerolls else None
    return Check(roll, name, need, outcomes, modifier, again, tuple(dict.fromkeys(rules)))


def _second_try(
    rerolls: list[tuple[str, Reroll]], outcomes: tuple[Outcome | None, ...], unmodified: int | None
) -> SecondTry[Outcome]:
    """The one re-roll that applies, since no die is re-rolled twice. A face of `unmodified` or more has not failed."""
    failed = frozenset(face for face in FACES if outcomes[face - 1] is None)
    faces = {
        Which.ANY: failed,
        Which.FAILED: failed if unmodified is None else frozenset(face for face in failed if face < unmodified),
        Which.PASSED: frozenset(FACES) - failed,
        Which.ONES: frozenset({1}),
    }
    if unlimited := [(rule, reroll) for rule, reroll in rerolls if reroll.limit is None]:
        picked_up = frozenset[int]().union(*(faces[reroll.which] for _, reroll in unlimited))
        return SecondTry(", ".join(dict.fromkeys(rule for rule, _ in unlimited)), picked_up, outcomes)
    rule, reroll = rerolls[0]
    return SecondTry(rule, faces[reroll.which], outcomes, reroll.limit)
