"""Charging and fighting."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify
from wartable.rulesets.wh40k8.fight.terms import MeleeAct, MeleeQuantity
from wartable.rulesets.wh40k8.phrases.characteristics import signed
from wartable.rulesets.wh40k8.phrases.registry import phrase
from wartable.rulesets.wh40k8.terms import Act


@phrase("Charges after Advancing")
def charges_after_advancing() -> Effects:
    return [Allow(MeleeAct.CHARGE_AFTER_ADVANCING)]


@phrase("Charges after Falling Back")
def charges_after_falling_back() -> Effects:
    return [Allow(MeleeAct.CHARGE_AFTER_FALLING_BACK)]


@phrase("Cannot charge")
def cannot_charge() -> Effects:
    return [Forbid(Act.CHARGE)]


@phrase("Airborne")
def airborne() -> Effects:
    """It never charges. Only units that can FLY may charge it or strike it, and it strikes no others."""
    return [Forbid(Act.CHARGE), Forbid(MeleeAct.MEET_GROUND_UNITS)]


@phrase("Charges against it")
def charges_against_it(by: str) -> Effects | None:
    """A modifier to the roll of any charge that has it as a target."""
    return None if (number := signed(by)) is None else [Modify(MeleeQuantity.CHARGES_AGAINST, add=number)]


@phrase("Heroic Intervention")
def heroic_intervention(distance: str = '3"') -> Effects | None:
    """It intervenes like a Character, from so far away and moving so far."""
    inches = distance.removesuffix('"')
    if not inches.isdecimal():
        return None
    return [Allow(MeleeAct.INTERVENE), Modify(MeleeQuantity.INTERVENTION, to=int(inches))]


@phrase("Fights first")
def fights_first() -> Effects:
    """It takes its turn among the units that charged."""
    return [Allow(MeleeAct.FIGHT_FIRST)]


@phrase("Fights last")
def fights_last() -> Effects:
    """It waits for all other units, even if it charged. With Fights first, neither applies."""
    return [Allow(MeleeAct.FIGHT_LAST)]


@phrase("Fights twice")
def fights_twice() -> Effects:
    return [Allow(MeleeAct.FIGHT_TWICE)]


@phrase("Most attacks")
def most_attacks(attacks: int) -> Effects:
    """No more than so many attacks with this weapon in each fight, counting its extra attacks."""
    return [Modify(MeleeQuantity.MOST_ATTACKS, to=attacks)]


@phrase("Only one attack")
def only_one_attack() -> Effects:
    return most_attacks(1)
