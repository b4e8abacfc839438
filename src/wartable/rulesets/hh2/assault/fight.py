"""The Fight sub-phase: one combat at a time, Initiative step by Initiative step."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wartable.effects.attack import Attack
from wartable.engine.agenda import activation
from wartable.engine.decisions import Allocate, Intent, Option, Procedure, ask, choose
from wartable.engine.events import CombatBegan, WeaponUsed
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.closing_in import pile_in
from wartable.rulesets.hh2.assault.engagement import Engagement, active_player_first, foes
from wartable.rulesets.hh2.assault.melee_weapons import (
    IN_MELEE,
    WIELDING,
    initiative_step,
    melee_weapons,
    number_of_attacks,
    wielded,
)
from wartable.rulesets.hh2.assault.prospects import weapon_worth
from wartable.rulesets.hh2.assault.results import is_out_of_reach, note_the_start, resolve_combat
from wartable.rulesets.hh2.attack_data import Foe, blow
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.facts import COMBAT
from wartable.rulesets.hh2.hits import count_shots, roll_to_hit
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.hh2.wounds import Exposure, inflict, roll_to_wound


class _Blows(NamedTuple):
    """All that one unit's models strike at another in one Initiative step."""

    unit: Unit
    target: Unit
    attacks: list[tuple[int, Attack]]


@activation("hh2: choose a combat")
def choose_a_combat(battle: HeresyBattle) -> Procedure[None]:
    """The active player picks the next combat, if any is left, and each model in it picks its weapon."""
    waiting = [unit for unit in battle.units if LOCKED.on(unit) and not COMBAT.on(unit)]
    combats = list(dict.fromkeys(tuple(battle.combat_of(unit)) for unit in waiting))
    choices = [
        (Option(", ".join(battle.name(battle.units[unit]) for unit in ids), Intent.ACTIVATE, ids[0]), ids)
        for ids in combats
        if len(ids) > 1
    ]
    if not choices:
        return
    player, prompt = battle.state.active, "Choose the next combat"
    ids = yield from choose(choices, player=player, rule="Choose a Combat", prompt=prompt, routine=True)
    combat = [battle.units[unit] for unit in ids]
    battle.tell(CombatBegan(ids, rule="Fight Close Combat"))
    for unit in active_player_first(battle, combat):
        battle.note(unit, COMBAT, ids[0])
        note_the_start(battle, unit, combat)
        yield from _choose_weapons(battle, unit, foes(battle, unit, combat))
    steps = {initiative_step(battle, model, wielded(battle, model)) for unit in combat for model in unit.models}
    battle.schedule(
        *(fight_at(step, *ids) for step in sorted(steps, reverse=True)), resolve_combat(*ids), choose_a_combat()
    )


@activation("hh2: initiative step")
def fight_at(battle: HeresyBattle, step: int, *ids: int) -> Procedure[None]:
    """The models of one Initiative step pile in and strike. Both sides' blows are simultaneous."""
    combat = [battle.units[unit] for unit in ids]
    if all(is_out_of_reach(battle, unit, combat) for unit in combat):
        return

    def striking(unit: Unit) -> list[int]:
        return [model for model in unit.models if initiative_step(battle, model, wielded(battle, model)) == step]

    for unit in active_player_first(battle, combat):
        yield from pile_in(battle, unit, foes(battle, unit, combat), striking(unit), optional=True)
    combat = active_player_first(battle, combat)
    engagement, blows = Engagement(battle, combat), []
    for unit in combat:
        blows += yield from _direct_attacks(battle, unit, striking(unit), engagement, foes(battle, unit, combat))
    for each in blows:
        yield from _strike(battle, each, engagement, step)
    for unit in combat:
        yield from remove_casualties(battle, unit)


def _choose_weapons(battle: HeresyBattle, unit: Unit, enemies: Sequence[Unit]) -> Procedure[None]:
    for kind in list(battle.kinds(unit)):
        weapons = melee_weapons(battle, kind)
        if len(weapons) == 1:
            continue
        models = [model for model in unit.models if battle.profiles[model] is battle.profiles[kind]]
        harms = [sum(weapon_worth(battle, kind, each, enemy, charging=False) for enemy in enemies) for each in weapons]
        decision = Allocate(
            player=unit.player,
            rule="More than One Weapon",
            prompt=f"How many of {len(models)} {battle.model_cards[kind].name} fight with each weapon?",
            unit=unit.id,
            routine=True,
            options=[Option(weapon.name, model=kind) for weapon in weapons],
            total=len(models),
            default=harms.index(max(harms)),
        )
        chosen = [index for index, share in enumerate((yield from ask(decision)).shares) for _ in range(share)]
        for model, index in zip(models, chosen, strict=True):
            battle.note(battle.models[model], WIELDING, index)


def _direct_attacks(
    battle: HeresyBattle, unit: Unit, models: list[int], engagement: Engagement, enemies: list[Unit]
) -> Procedure[list[_Blows]]:
    """The attacks of those of some models that are engaged. One engaged with several units may split them."""
    targets = engagement.targets(unit, enemies)
    met = {enemy.id: Foe.of(battle, engaged) for enemy in enemies if (engaged := engagement.engaged(enemy, unit))}
    attacks: dict[int, list[tuple[int, Attack]]] = defaultdict(list)
    for model in (model for model in models if model in targets):
        weapon = wielded(battle, model)
        shares = yield from _split(battle, model, number_of_attacks(battle, model, weapon), targets[model])
        for target, share in zip(targets[model], shares, strict=True):
            if share:
                attacks[target.id].append((model, blow(battle, model, weapon, met[target.id], IN_MELEE, share)))
    return [_Blows(unit, battle.units[target], made) for target, made in attacks.items()]


def _split(battle: HeresyBattle, model: int, attacks: int, targets: list[Unit]) -> Procedure[Sequence[int]]:
    if len(targets) == 1 or not attacks:
        return [attacks] * len(targets)
    unit, weapon = battle.unit_of(model), wielded(battle, model)
    harms = [weapon_worth(battle, model, weapon, target, charging=False) for target in targets]
    decision = Allocate(
        player=unit.player,
        rule="Directing Attacks",
        prompt=f"Direct the {attacks} attacks of {battle.model_cards[model].name}",
        unit=unit.id,
        routine=True,
        options=[Option(battle.name(target), target=target.id, model=model) for target in targets],
        total=attacks,
        default=harms.index(max(harms)),
    )
    return (yield from ask(decision)).shares


def _strike(battle: HeresyBattle, blows: _Blows, engagement: Engagement, step: int) -> Procedure[None]:
    unit, target = blows.unit, blows.target
    wounds = []
    for attack, bearers in (yield from count_shots(battle, unit, blows.attacks)).items():
        models, rule = tuple(dict.fromkeys(bearers)), f"Initiative step {step}"
        battle.tell(WeaponUsed(unit.id, target.id, attack.weapon, models, len(bearers), melee=True, rule=rule))
        landed = yield from roll_to_hit(battle, unit, attack, bearers)
        wounds.append((attack, (yield from roll_to_wound(battle, unit, landed))))
    exposure = Exposure(
        target,
        unit,
        within_reach=lambda: engagement.engaged(target, unit),
        out_of_reach="No Models Engaged in Combat",
        precious=engagement.touching(target, unit),
        linger=True,
    )
    yield from inflict(battle, unit, wounds, exposure)
