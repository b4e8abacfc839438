"""The kinds of limit that Rites of War set on a detachment."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from wartable.armies.printed import mentions
from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.lists.detachments import kind_of, legion_named_by
from wartable.rulesets.hh2.lists.legality.berths import has_berths
from wartable.rulesets.hh2.lists.legality.consuls import office_of
from wartable.rulesets.hh2.lists.legality.reading import Units, choices, is_named
from wartable.rulesets.hh2.lists.legality.troops import compulsory_choices, compulsory_troops
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.terms import Berth
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile
from wartable.rulesets.hh2.special_rules.legions.terms import Legion


class Listed(NamedTuple):
    """A detachment that has a Rite, and its army."""

    own: Units
    army: Units
    allegiance: str

    @property
    def models(self) -> list[ModelProfile]:
        """Every model of the detachment."""
        return [model for unit in self.own for model in unit.models]

    def count(self, *roles: Role) -> int:
        """How many choices of some roles it has."""
        return len(choices([unit for unit in self.own if role_named(unit.role) in roles]))

    @property
    def consuls(self) -> set[str]:
        """The kinds of Consul that it has."""
        leaders = (unit for unit in self.own if role_named(unit.role) is Role.HQ)
        return {office_of(unit.models[0], unit.name) for unit in leaders} - {""}

    def has_a(self, kind: str) -> bool:
        """Whether the army has a kind of detachment."""
        return any(kind_of(unit.detachment) == kind for unit in self.army)

    def includes(self, name: str) -> bool:
        """Whether a unit, a model or a rule of the detachment has a name."""
        named = any(is_named(unit, (name,)) for unit in self.own)
        return named or any(mentions(" ".join((model.name, *model.rules)), (name,)) for model in self.models)


Limit: TypeAlias = tuple[str, Callable[[Listed], bool]]
"""What a Rite needs, and whether a list has it."""


def troops_of(what: str, names: Sequence[str]) -> Limit:
    """Its Compulsory Troops are units of some names."""
    return (
        f"{what} as its Compulsory Troops",
        lambda each: len(choices(compulsory_troops(each.own, names))) == compulsory_choices(each.own),
    )


def of_legion(legion: Legion) -> Limit:
    """It is of a Legion, if it names any."""

    def is_kept(each: Listed) -> bool:
        named = {spelling(name) for model in each.models for name in map(legion_named_by, model.rules) if name}
        return not named or spelling(legion) in named

    return f"a Detachment of the {legion}", is_kept


def aboard(berth: Berth, who: str, must_ride: Callable[[ModelProfile], bool]) -> Limit:
    """It has Transports for the units that must begin in one."""
    return f"{berth} for each unit of {who}", lambda each: has_berths(each.own, each.army, berth, must_ride)


def led_by_one(what: str, rule: str, names: Sequence[str]) -> Limit:
    """One model of some names has a rule that makes it the Warlord."""

    def is_kept(each: Listed) -> bool:
        leaders = [unit for unit in each.own if any(mentions(" ".join(model.rules), [rule]) for model in unit.models)]
        alone = len(leaders) == 1 and len(leaders[0].models) == 1 and role_named(leaders[0].role) is Role.HQ
        return alone and mentions(f"{leaders[0].name} {leaders[0].models[0].name}", names)

    return f"{what}, alone in an HQ choice, as its Warlord", is_kept


def sworn(allegiance: str) -> Limit:
    """Its army has an Allegiance."""
    return f"a {allegiance} army", lambda each: each.allegiance.casefold() in ("", allegiance.casefold())


def at_most_one(role: Role, *, but: str = "") -> Limit:
    """It has one choice of a role at most, apart from units of a type."""

    def is_kept(each: Listed) -> bool:
        counted = [unit for unit in each.own if role_named(unit.role) is role and not all_are(unit, but)]
        return len(choices(counted)) <= 1

    return f"at most one {role} choice{f' that is not of {but}s' if but else ''}", is_kept


def all_are(unit: Datasheet, unit_type: str) -> bool:
    """Whether every model of a unit is of a type."""
    return all(model.unit_type == unit_type for model in unit.models)
