"""What changes the rolls of a model's own attacks, and their number."""

from wartable.dice import Dice
from wartable.effects.conditions import AllOf, AnyOf, Not
from wartable.effects.vocabulary import (
    Allow,
    Damage,
    Effects,
    Grant,
    Modify,
    ModifyRoll,
    Reroll,
    Roll,
    SucceedOn,
    Which,
)
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.attacks.terms import (
    LARGE_UNITS,
    AttackFact,
    Change,
    Count,
    Figure,
    Knack,
    Knacks,
    Number,
    against_at_least,
    with_the_weapon,
)
from wartable.rulesets.wh40k8.keywords import Keyword, bearer_is
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.characteristics import signed
from wartable.rulesets.wh40k8.phrases.registry import phrase, qualifier
from wartable.rulesets.wh40k8.terms import MATCHED_PLAY, Fact

BOLTER_DISCIPLINE = "Bolter Discipline"
ROLLS_NEEDED = range(2, 7)
REROLLS = {"1": Which.ONES, "failed": Which.FAILED, "any": Which.ANY}
_MOST = 30
"""No phrase gives more damage or more attacks than this."""
_DISCIPLINED = ("ADEPTUS ASTARTES", "HERETIC ASTARTES", "FALLEN")
_STEADY = ("TERMINATOR", Keyword.BIKER, "CENTURION", "DREADNOUGHT", "HELBRUTE")
_KNACKS = {
    "Auto-hit": Knacks.AUTO_HIT,
    "No damage": Knacks.NO_DAMAGE,
    "Ignores cover": Knacks.IGNORES_COVER,
    "Ignores invulnerable saves": Knacks.IGNORES_INVULNERABLE,
    "Best of two damage dice": Knacks.BEST_OF_TWO,
    "Re-roll damage": Knacks.REROLL_DAMAGE,
    "Excess damage spills over": Knacks.SPILLS,
    "No Heavy penalty": Knacks.NO_HEAVY_PENALTY,
    "No Assault penalty": Knacks.NO_ASSAULT_PENALTY,
}
_NEEDS = {"Hits on": Figure.HITS_ON, "Overwatch hits on": Figure.OVERWATCH_HITS_ON, "Wounds on": Figure.WOUNDS_ON}
_MODIFIERS = {"Strength modifier": Figure.STRENGTH, "AP modifier": Figure.AP, "Damage modifier": Figure.DAMAGE}
_COUNTS = {"Shots": Number.SHOTS, "Hit rolls per attack": Number.HIT_ROLLS}
_FACTS = [
    *(AttackFact.BOLT_WEAPON, AttackFact.PLAGUE_WEAPON, AttackFact.DAMAGE_ONE, AttackFact.ARMOURED_TARGET),
    *map(against_at_least, LARGE_UNITS),
]


def amount(written: str) -> Dice | None:
    """A number or a roll that is never less than 1, and never absurd."""
    try:
        dice = Dice.parse(written)
    except BadInputError:
        return None
    return dice if dice.chances()[0][0] >= 1 and dice.chances()[-1][0] <= _MOST else None


def _declare_roll(roll: Roll) -> None:
    @phrase(f"{roll.title()} modifier")
    def modifier(by: str) -> Effects | None:
        return None if (number := signed(by)) is None else [ModifyRoll(roll, number)]

    @phrase(f"Re-roll {roll}s")
    def reroll(which: str) -> Effects | None:
        return [Reroll(roll, REROLLS[which])] if which in REROLLS else None


def _declare_knack(name: str, knack: Knacks) -> None:
    @phrase(name)
    def declare() -> Effects:
        return [Knack(knack)]


def _declare_need(name: str, figure: Figure) -> None:
    @phrase(name)
    def need(on: int) -> Effects | None:
        return [Change(figure, on)] if on in ROLLS_NEEDED else None


def _declare_modifier(name: str, figure: Figure) -> None:
    @phrase(name)
    def modifier(by: str) -> Effects | None:
        return None if (number := signed(by)) is None else [Change(figure, number)]


def _declare_count(name: str, number: Number) -> None:
    @phrase(name)
    def count(written: str) -> Effects | None:
        return [Count(number, dice)] if (dice := amount(written)) else None


for _roll in (Roll.HIT, Roll.WOUND):
    _declare_roll(_roll)
for _name, _knack in _KNACKS.items():
    _declare_knack(_name, _knack)
for _name, _figure in _NEEDS.items():
    _declare_need(_name, _figure)
for _name, _figure in _MODIFIERS.items():
    _declare_modifier(_name, _figure)
for _name, _number in _COUNTS.items():
    _declare_count(_name, _number)


@phrase("AP bonus")
def ap_bonus(by: int) -> Effects:
    """Its AP is so much better. This does not add up with any other ability that improves AP."""
    return [Change(Figure.AP_BONUS, by)]


@phrase("Extra attacks")
def extra_attacks(written: str) -> Effects | None:
    """So many more each time that it fights. A random number is rolled for each model."""
    if (dice := amount(written.removeprefix("+"))) is None:
        return None
    return [Count(Number.ROLLED_BLOWS, dice) if dice.count else Modify(Number.BLOWS, add=dice.plus)]


@phrase("Extra shots")
def extra_shots(more: int) -> Effects | None:
    return [Modify(Number.SHOTS, add=more)] if more <= _MOST else None


@phrase("Always hits on")
def always_hits_on(on: int) -> Effects | None:
    """An unmodified roll of this or more hits, whatever was needed."""
    return [SucceedOn(Roll.HIT, on)] if on in ROLLS_NEEDED else None


@phrase("Damage")
def damage(written: str) -> Effects | None:
    """In place of the weapon's own."""
    return [Damage(dice)] if (dice := amount(written)) else None


@phrase("Least damage")
def least_damage(least: int) -> Effects | None:
    return [Change(Figure.LEAST_DAMAGE, least)] if least <= _MOST else None


@phrase("Double Rapid Fire")
def double_rapid_fire() -> Effects:
    """Its Rapid Fire weapons fire as if the target were within half range."""
    return [Allow(Number.RAPID_FIRE)]


@phrase(BOLTER_DISCIPLINE)
def bolter_discipline() -> Effects:
    braced = AllOf((bearer_is(Keyword.INFANTRY), Not(Fact.UNIT_MOVED)))
    return [Allow(Number.RAPID_FIRE, when=AllOf((AttackFact.BOLT_WEAPON, AnyOf((*map(bearer_is, _STEADY), braced)))))]


@phrase(MATCHED_PLAY.name)
def matched_play() -> Effects:
    return [Grant(BOLTER_DISCIPLINE, when=AnyOf(tuple(map(bearer_is, _DISCIPLINED))))]


@qualifier(r"(not )?(.+)")
def _of_the_attack(negated: str | None, words: str) -> Qualify | None:
    fact = next((each for each in _FACTS if each.lower() == words.lower()), None)
    return None if fact is None else only_when(Not(fact) if negated else fact)


@qualifier(r"(not )?with the weapon \((.+)\)")
def _with_the_weapon(negated: str | None, name: str) -> Qualify:
    return only_when(Not(with_the_weapon(name)) if negated else with_the_weapon(name))
