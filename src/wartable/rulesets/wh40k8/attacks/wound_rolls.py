"""The wound roll as data: what each face of the die leads to."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from wartable.dice import Dice
from wartable.effects.attack import FACES, Check, Wound, build_check
from wartable.effects.damage import DamageRoll
from wartable.effects.vocabulary import Damage, Roll
from wartable.engine.effects_battle import Facts
from wartable.rulesets.wh40k8.attacks.edge import Edge
from wartable.rulesets.wh40k8.attacks.terms import CONVENTIONS, AttackFact, Figure, Knacks, Result
from wartable.rulesets.wh40k8.profiles import WeaponProfile
from wartable.rulesets.wh40k8.terms import Fact

WOUND_ROLL = "Wound roll"
MORTAL: Facts = frozenset({Fact.MORTAL_WOUND})
_OF_THE_MOMENT: Facts = frozenset({Fact.IN_GENERAL, Fact.PSYCHIC_POWER})


def needed_to_wound(strength: int, toughness: int) -> int:
    """The wound chart."""
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    return 4 if strength == toughness else 6 if 2 * strength <= toughness else 5


def mortal_wounds(count: Dice, facts: Facts = MORTAL) -> Wound:
    """Mortal wounds, as one wound that allows no save and whose damage is never lost."""
    return Wound(0, None, facts | MORTAL, count, spills=True)


def without_a_roll(wound: Wound | None, rules: tuple[str, ...] = ()) -> Check[Wound]:
    """The wound roll of a hit whose end is certain."""
    return Check(Roll.WOUND, WOUND_ROLL, None, (wound,) * len(FACES), rules=rules, automatic=True)


class Wounding:
    """What the hits of one weapon lead to. `facts` are those that the target's abilities may ask about."""

    def __init__(self, weapon: WeaponProfile, strength: int, toughness: int, edge: Edge, facts: Facts) -> None:
        self._weapon, self._toughness, self._edge, self._facts = weapon, toughness, edge, facts
        self._strength = max(1, strength + edge.total(Figure.STRENGTH))

    def roll(self, of_the_hit: Sequence[Result] = ()) -> Check[Wound]:
        """The wound roll of a hit, given what its hit roll set off."""
        edge = self._edge
        if Knacks.NO_DAMAGE in edge.knacks:
            return without_a_roll(None)
        if any(each.instead for each in of_the_hit):
            return without_a_roll(self._mortal([each for each in of_the_hit if each.instead]), edge.triggers(Roll.HIT))
        if any(each.wounds for each in of_the_hit):
            return without_a_roll(self._wound(of_the_hit), edge.triggers(Roll.HIT))
        need = min(edge.values(Figure.WOUNDS_ON), default=needed_to_wound(self._strength, self._toughness))
        passed = range(max(2, need - edge.modifier(Roll.WOUND)), FACES.stop)
        plain = self._wound(of_the_hit)
        outcomes = {face: self._outcome(of_the_hit, face, plain if face in passed else None) for face in FACES[1:]}
        least = min((face for face, outcome in outcomes.items() if outcome), default=None)
        need = need if least is None else min(need, least + edge.modifier(Roll.WOUND))
        check = build_check(Roll.WOUND, WOUND_ROLL, need, edge.effects, outcomes.__getitem__, CONVENTIONS)
        rules = *check.rules, *edge.rules(Figure.WOUNDS_ON, Figure.STRENGTH), *edge.triggers(Roll.WOUND)
        return replace(check, rules=tuple(dict.fromkeys(rules)))  # type: ignore[return-value]

    def besides(self, of_the_hit: Sequence[Result]) -> tuple[Check[Wound], ...]:
        """The mortal wounds that a hit roll inflicts on top of the attack's own damage."""
        wound = self._mortal([each for each in of_the_hit if not each.instead])
        return (without_a_roll(wound, self._edge.triggers(Roll.HIT)),) if wound else ()

    def _outcome(self, of_the_hit: Sequence[Result], face: int, plain: Wound | None) -> Wound | None:
        """`plain` is None for a roll that fails to wound, which may yet be high enough to inflict mortal wounds."""
        results = self._edge.results(Roll.WOUND, face)
        if not results:
            return plain
        mortal = self._mortal(results)
        if plain is None or any(each.instead for each in results):
            return mortal
        return replace(self._wound([*of_the_hit, *results]), then=mortal)

    def _mortal(self, results: Sequence[Result]) -> Wound | None:
        facts = self._facts & _OF_THE_MOMENT
        wounds = [mortal_wounds(each.mortal_wounds, facts) for each in results if each.mortal_wounds]
        return reduce(lambda later, wound: replace(wound, then=later), wounds) if wounds else None

    def _wound(self, results: Sequence[Result]) -> Wound:
        edge, knacks = self._edge, self._edge.knacks
        ap = min([self._weapon.ap, *(each.ap for each in results if each.ap is not None)])
        ap += edge.total(Figure.AP) + sum(each.ap_modifier for each in results)
        blunted = self._weapon.ap + sum(max(0, each) for each in edge.values(Figure.AP))
        ap = min(0, ap, blunted - max(edge.values(Figure.AP_BONUS), default=0))
        given = [each.effect.dice for each in edge.effects if isinstance(each.effect, Damage)]
        dice = [self._weapon.damage, *given, *(each.damage for each in results if each.damage)][-1]
        damage = DamageRoll(
            dice,
            best_of_two=knacks.get(Knacks.BEST_OF_TWO, "") if dice.count else "",
            reroll=knacks.get(Knacks.REROLL_DAMAGE, "") if dice.count else "",
            least=max(edge.values(Figure.LEAST_DAMAGE), default=0),
            add=edge.total(Figure.DAMAGE) + sum(each.damage_modifier for each in results),
            rules=edge.rules(Figure.LEAST_DAMAGE, Figure.DAMAGE),
        )
        traits = set(self._facts)
        if Knacks.IGNORES_COVER in knacks:
            traits = traits - {Fact.IN_COVER} | {AttackFact.PIERCES_COVER}
        if Knacks.IGNORES_INVULNERABLE in knacks:
            traits.add(AttackFact.PIERCES_FIELDS)
        if not dice.count and damage.settled(dice.plus) == 1:
            traits.add(AttackFact.DAMAGE_ONE)
        return Wound(self._strength, ap, frozenset(traits), dice, damage_roll=damage, spills=Knacks.SPILLS in knacks)
