"""One unit's attack on another, with the weapons that serve it best."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from wartable.engine.state import Unit
from wartable.errors import BadInputError, naming
from wartable.odds.answer import Reason
from wartable.odds.exact import Outcome
from wartable.odds.loadouts import Use, best_loadouts
from wartable.odds.question import Question
from wartable.odds.weapon_names import modes_asked
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.hh2.assault.limbs import limbs_of
from wartable.rulesets.hh2.assault.melee_weapons import melee_weapons
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.defence import Cover
from wartable.rulesets.hh2.odds.caveats import approximations
from wartable.rulesets.hh2.odds.gambles import with_gambles
from wartable.rulesets.hh2.odds.melee import Striking
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.odds.shooting import Firing
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.shooting.guns import guns_of


class Trial(NamedTuple):
    """An attack, worked out."""

    quarry: Quarry
    uses: list[Use]
    outcome: Outcome
    reasons: list[Reason]
    """Why each weapon that could not be used could not."""
    approximations: list[str]

    @classmethod
    def of(cls, unit: Unit, quarry: Quarry, question: Question, allowed: set[WeaponProfile]) -> Self:
        """Blows come in the order of their Initiative steps, and shots in whichever order does most."""
        way = (Striking if question.in_combat else Firing)(unit, quarry, question, allowed)
        uses, outcome = best_loadouts(
            quarry.butt, with_gambles(quarry.butt, way.choices()), in_order=question.in_combat
        )
        used = {use.attack(quarry.butt.unharmed).weapon for use in uses}
        inexact = [*approximations(unit, quarry, uses, question), *sorted(outcome.shortcuts)]
        reasons = [reason for name, reason in way.reasons.items() if name not in used]
        return cls(quarry, uses, outcome, reasons, list(dict.fromkeys(map(str, inexact))))


def quarry_of(battle: HeresyBattle, unit: Unit, question: Question) -> Quarry:
    """A whole unit, in the cover that a question gives it."""
    if question.in_cover:
        raise BadInputError("In this edition cover is a save of its own. Give it, as in --cover 5+.")
    if question.profile:
        raise BadInputError("In this edition no model has profiles to aim at. Give a --facing instead.")
    if question.objective:
        raise BadInputError("This edition has no Strategic Objectives. Name a unit as the target instead.")
    with naming("cover"):
        save = values.save(question.cover.strip() or "-")
    cover = Cover(save, "terrain") if save and not question.in_combat else None
    return Quarry(battle, tuple(unit.models), lambda _: cover, in_combat=question.in_combat)


def weapons_allowed(battle: HeresyBattle, units: Sequence[Unit], question: Question) -> set[WeaponProfile]:
    """The weapons of some units that a question names, or all that suit the attack if it names none."""
    models = [model for unit in units for model in battle.kinds(unit)]
    if question.in_combat:
        modes = {mode for model in models for mode in (*melee_weapons(battle, model), *limbs_of(battle, model))}
    else:
        modes = {mode for model in models for gun in guns_of(battle, model) for mode in gun.modes}
    weapons = ((weapon.name, weapon.modes) for model in models for weapon in battle.profiles[model].weapons)
    return modes_asked(question.weapons, modes, weapons, "melee weapon" if question.in_combat else "ranged weapon")
