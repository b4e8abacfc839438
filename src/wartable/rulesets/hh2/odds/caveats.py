"""What an answer takes to be so, and where it is not exact, in a player's words."""

from collections.abc import Iterator, Sequence

from wartable.engine.state import Unit
from wartable.odds.loadouts import Use
from wartable.odds.question import Question
from wartable.odds.stage import wounds_of
from wartable.odds.volley import Strike
from wartable.rulesets.hh2.assault.terms import AssaultQuantity, AssaultTiming
from wartable.rulesets.hh2.attack_terms import PRECISION
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.odds.gambles import gamble_in
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.profiles import Mount
from wartable.rulesets.hh2.shooting.flyers import is_zooming
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.vehicles.facings import is_armoured

ALL_ENGAGED = "Every model is in base contact, and nobody issues a challenge or fires Overwatch."


def approximations(unit: Unit, quarry: Quarry, uses: Sequence[Use], question: Question) -> Iterator[str]:
    """Each way in which the odds of some uses differ from what the dice would do."""
    battle, target = quarry.battle, quarry.models[0]
    attacks = [use.attack(quarry.butt.unharmed) for use in uses]
    wounds, is_vehicle = wounds_of(map(Strike, attacks)), is_armoured(battle, target)
    if question.under is None and any(attack.ranged and not attack.to_hit for attack in attacks):
        yield _formation(quarry, question)
    if is_vehicle and len(quarry.models) > 1:
        yield "A Vehicle that explodes does no harm to the rest of its Squadron."
    if is_vehicle and question.fight:
        yield "A Vehicle adds its lost Hull Points to the combat result, not its Glancing and Penetrating Hits."
    if (
        not is_vehicle
        and any(wound.model_statuses for wound in wounds)
        and quarry.butt.target.wounds > len(quarry.models)
    ):
        yield "What a wound does to a survivor's characteristics does not change the wounds after it."
    for rule in dict.fromkeys(filter(None, map(gamble_in, attacks))):
        yield f"{rule} re-rolls either all of a weapon's Glancing Hits or none, whichever takes more Hull Points."
    for models in {use.models for use, attack in zip(uses, attacks, strict=True) if attack.backfire}:
        if len({use.volley for use in uses if use.models == models}) > 1:
            yield "A model that its own weapon slays still fires its others."
    yield from _left_out(battle, unit, uses, question)


def assumptions(quarry: Quarry, uses: Sequence[Use], question: Question) -> Iterator[str]:
    """What a player could not tell from their question."""
    battle, target = quarry.battle, quarry.butt.target
    attacks = [use.attack(quarry.butt.unharmed) for use in uses]
    if question.in_combat:
        yield ALL_ENGAGED
    if question.in_combat and question.cover:
        yield "Cover gives no save in close combat."
    if question.in_combat and not question.facing and is_armoured(battle, quarry.models[0]):
        yield "Blows strike the armour that the rules give them in close combat: usually the Rear."
    if question.under is not None and all(attack.to_hit or not attack.ranged for attack in attacks):
        yield "No weapon that is used has a marker or a template for models to be under."
    if is_zooming(battle, quarry.models[0]):
        yield "The target is Zooming."
    if len(target.victims) > 1 and any(target.picked_out_by in each.traits for each in wounds_of(map(Strike, attacks))):
        yield f"Each {PRECISION} wound goes where it takes most Wounds, and of equals to the model listed first."


def _formation(quarry: Quarry, question: Question) -> str:
    ranks = min(question.ranks, len(quarry.models))
    stands = f'stands in {ranks} {"rank" if ranks == 1 else "ranks"} with {question.spacing:g}" between bases'
    where = f"The target {stands}, and keeps its shape as it loses models. " if len(quarry.models) > 1 else ""
    return (
        f"{where}Each marker is aimed at the middle and scatters by itself. Each template is laid from straight ahead."
    )


def _left_out(battle: HeresyBattle, unit: Unit, uses: Sequence[Use], question: Question) -> Iterator[str]:
    """The rules that are procedures of their own, and that the odds therefore cannot follow."""
    timing = AssaultTiming.BEFORE_STRIKING if question.in_combat else FiringTiming.BEFORE_FIRING
    fired = {use.volley for use in uses}
    for model, count in battle.kinds(unit).items():
        for weapon in battle.profiles[model].weapons:
            for mode in (
                mode for mode in weapon.modes if mode.name in fired or (question.in_combat and not mode.max_range)
            ):
                for each in battle.in_force(model, timing, weapon=mode):
                    yield f"What {each.rule} does before the attack is left out, and the attack is made."
                if weapon.mount is Mount.CO_AXIAL:
                    yield "A hit from a co-axial weapon does not help the turret's."
        if count > 1 and question.in_combat and battle.in_force(model, AssaultQuantity.RAMPAGE_D3S):
            yield "Each model rolls its own D3 of further attacks, where one roll would serve them all."
