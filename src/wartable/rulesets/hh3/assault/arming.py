"""What each unit declares before the Initiative Steps: a Swarm Assault, or a weapon for every model."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from wartable.engine.decisions import Allocate, Forecast, Option, Procedure, ask, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh3.assault.combats import in_the_fray
from wartable.rulesets.hh3.assault.engagement import engaged_with
from wartable.rulesets.hh3.assault.melee_weapons import arsenal, circumstances, usable_weapons
from wartable.rulesets.hh3.assault.prospects import round_forecast, weapon_harm
from wartable.rulesets.hh3.assault.terms import SWARMED
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.odds.in_battle import fight_odds
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.psychic.force import channel
from wartable.rulesets.hh3.titans.swarm import may_swarm, swarm_assault, swarm_forecast

RULE = "Melee Weapons"
TACTICS = "Tactics of Desperation"
WIELDING = Note("is still to strike with", Lasts.PHASE)
"""An index into a model's `arsenal`."""
_Choice = TypeVar("_Choice")


def offer_to_swarm(battle: Battle3e, unit: Unit, combat: Sequence[Unit]) -> Procedure[None]:
    """A unit that is engaged with Titans alone may swarm one of them in place of all its attacks."""
    if not any(map(battle.is_titan, combat)):
        return
    engaged = [enemy for enemy in foes(battle, unit, combat) if engaged_with(battle, unit, enemy)]
    if not (engaged and may_swarm(battle, unit, engaged)):
        return
    pair = battle, unit, engaged[0]
    fight = Option(
        "Fight as usual", unit=unit.id, forecast=partial(round_forecast, *pair), odds=partial(fight_odds, *pair)
    )
    choices: list[tuple[Option, Unit | None]] = [(fight, None)]
    for each in engaged:
        forecast = partial(swarm_forecast, battle, unit, each)
        choices.append((Option(f"Swarm {battle.name(each)}", unit=unit.id, target=each.id, forecast=forecast), each))
    prompt = f"Make a Swarm Assault with {battle.name(unit)}?"
    if titan := (yield from choose(choices, player=unit.player, rule=TACTICS, prompt=prompt, unit=unit.id)):
        battle.note(unit, SWARMED, (yield from swarm_assault(battle, unit, titan)))


def choose_weapons(battle: Battle3e, unit: Unit, combat: Sequence[Unit]) -> Procedure[None]:
    """Each of a unit's models picks the weapon that it will fight with."""
    facts = circumstances(battle, unit, combat)
    enemies = [enemy for enemy in foes(battle, unit, combat) if in_the_fray(battle, enemy)]

    def harm(model: int, weapon: WeaponProfile) -> float:
        return max(weapon_harm(battle, model, weapon, enemy, facts) for enemy in enemies)

    def likeness(model: int) -> object:
        return battle.kind(model), *usable_weapons(battle, model, facts)

    for models in alike(in_the_fray(battle, unit), likeness) if enemies else ():
        kind = models[0]
        choices = [(weapon.name, weapon) for weapon in usable_weapons(battle, kind, facts)]
        chosen = yield from share_out(battle, models, choices, partial(harm, kind), rule=RULE, deed="fight with each")
        for model, weapon in zip(models, chosen, strict=True):
            battle.note(battle.models[model], WIELDING, arsenal(battle, kind).index(weapon))
    for model, weapon in wielded(battle, unit).items():
        yield from channel(battle, model, weapon, partial(harm, model, weapon))


def wielded(battle: Battle3e, unit: Unit) -> dict[int, WeaponProfile]:
    """The models of a unit that are still to strike, each with its weapon."""
    indexes = {model: WIELDING.of(battle.models[model]) for model in unit.models}
    return {model: arsenal(battle, model)[index] for model, index in indexes.items() if index is not None}


def alike(models: Iterable[int], likeness: Callable[[int], object]) -> list[list[int]]:
    """Some models, in groups that have the same likeness."""
    groups: dict[object, list[int]] = {}
    for model in models:
        groups.setdefault(likeness(model), []).append(model)
    return list(groups.values())


def share_out(
    battle: Battle3e,
    models: Sequence[int],
    choices: Sequence[tuple[str, _Choice]],
    harm: Callable[[_Choice], float],
    *,
    rule: str,
    deed: str,
) -> Procedure[list[_Choice]]:
    """One of some labelled choices for each of some models that are alike. The most harmful is suggested for all."""
    if len(choices) == 1:
        return [choices[0][1]] * len(models)
    unit, harms = battle.unit_of(models[0]), [harm(choice) for _, choice in choices]
    decision = Allocate(
        player=unit.player,
        rule=rule,
        prompt=f"How many of {len(models)} {battle.model_cards[models[0]].name} {deed}?",
        unit=unit.id,
        routine=True,
        options=[
            Option(label, model=models[0], forecast=partial(Forecast, each))
            for (label, _), each in zip(choices, harms, strict=True)
        ],
        total=len(models),
        default=harms.index(max(harms)),
    )
    shares = (yield from ask(decision)).shares
    return [choice for (_, choice), share in zip(choices, shares, strict=True) for _ in range(share)]
