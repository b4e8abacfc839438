"""The occasions for a Shooting Attack, and the limits that each sets."""

from typing import NamedTuple

from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.rulesets.hh3.terms import Fact


class Manner(NamedTuple):
    """The terms on which a unit shoots."""

    name: str
    facts: Facts = NO_FACTS
    snap: bool = False
    all_weapons: bool = True
    """False if a Vehicle fires only its Defensive Weapons."""
    grenade: bool = False
    """Whether one model throws a grenade, and no other weapon is fired."""

    @property
    def is_volley(self) -> bool:
        """Whether only Assault weapons are fired."""
        return Fact.VOLLEY in self.facts

    @property
    def is_reaction(self) -> bool:
        """Whether the unit counts as Stationary, and must see its target."""
        return Fact.REACTING in self.facts

    @property
    def action(self) -> str:
        """What a unit is said to declare."""
        if self.is_reaction:
            return "overwatch" if Fact.OVERWATCH in self.facts else "reaction shooting"
        return "volley" if self.is_volley else "shooting"

    @property
    def unnerves(self) -> bool:
        """Whether the attack can call for Checks in the Morale sub-phase."""
        return not (self.is_volley or self.is_reaction)


AIMED = Manner("Shooting Attack")
VOLLEY = Manner("Volley Attack", frozenset({Fact.VOLLEY}), snap=True)
GRENADE = VOLLEY._replace(grenade=True)
REACTION = Manner("Reaction", frozenset({Fact.REACTING}), all_weapons=False)
RETURN_FIRE = REACTION._replace(name="Return Fire")
OVERWATCH = REACTION._replace(name="Overwatch", facts=REACTION.facts | {Fact.OVERWATCH})
INTERCEPT = REACTION._replace(name="Intercept", snap=True)
