"""Each army's Warlord, and his trait."""

from dataclasses import dataclass
from typing import ClassVar

from wartable.dice import D3
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import table_fact
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.legality import AS_A_TRAIT, HAS_A_TRAIT
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.terms import Command
from wartable.rulesets.wh40k8.profiles import Role, Stat
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission
from wartable.rulesets.wh40k8.terms import WARLORD
from wartable.table.measure import within

RULE = "The Warlord"
TRAIT_RULE = "Warlord Traits"
TRAITS = {
    Status("Legendary Fighter", Lasts.BATTLE): "+1 Attack when he charges",
    Status("Inspiring Leader", Lasts.BATTLE): '+1 Leadership within 6"',
    Status("Tenacious Survivor", Lasts.BATTLE): "ignores wounds on a 6",
}
_INSPIRED = Status("Inspiring Leader = Inspired by the Warlord", Lasts.BATTLE)
_PASSED_OVER = Note("passed over as Warlord", Lasts.BATTLE)
_GIVEN_UP = Note("has a Warlord with a trait of the mission's", Lasts.BATTLE)
_INSPIRING_REACH = 6.0


@dataclass(frozen=True)
class ExtraTrait(MissionRule):
    """A Warlord Trait that may be chosen in place of any other."""

    status: ClassVar[Status]
    """It is given to the Warlord's player, and its label is the trait's name."""
    gist: ClassVar[str]


def warlord_of(battle: Battle40k, player: int) -> int | None:
    """The model that leads a player's army, alive or not. An army of Fortifications has none."""
    return WARLORD.of(battle.state.players[player])


def enemy_warlords(battle: Battle40k, player: int) -> list[int]:
    """The Warlords of a player's opponents."""
    return [model for enemy in battle.opponents(player) if (model := warlord_of(battle, enemy)) is not None]


def name_warlords(battle: Battle40k) -> Procedure[None]:
    """Each army is led by the model that its list names, or else by one that its player chooses."""
    for player in battle.state.order:
        units = [unit for unit in army(battle, player) if battle.unit_cards[unit.id].role != Role.FORTIFICATION]
        models = [model for unit in units for model in sorted(battle.kinds(unit))]
        models = [model for model in models if battle.allows(model, Command.LEAD)] or models
        models.sort(key=lambda model: _seniority(battle, model), reverse=True)
        if choices := [(Option(_called(battle, model), model=model), model) for model in models]:
            warlord = yield from choose(choices, player=player, rule=RULE, prompt="Choose your Warlord")
            battle.note(battle.state.players[player], WARLORD, warlord)
            battle.tell(Noted(f"has {_called(battle, warlord)} as its Warlord", player=player, rule=RULE))
            for other in (each for each in models if each != warlord and battle.allows(each, Command.LEAD)):
                _pass_over(battle, other)


def _pass_over(battle: Battle40k, model: int) -> None:
    """A team has one Warlord, so another ally's loses his trait. A roster's cannot be told from his other abilities."""
    battle.note(battle.models[model], _PASSED_OVER)
    kept = ", though any ability that his roster has from his trait is still in force"
    why = "an ally leads his team" + kept * (HAS_A_TRAIT in battle.profiles[model].rules)
    battle.tell(NotApplied(why, battle.models[model].unit, rule=RULE))


def take_warlord_traits(battle: Battle40k) -> Procedure[None]:
    """A Warlord who is a CHARACTER, and has no trait from his list, is given one by choice or by a roll."""
    for player in battle.state.order:
        if (warlord := warlord_of(battle, player)) is None:
            continue
        if not battle.has(warlord, Keyword.CHARACTER):
            battle.tell(NotApplied("the Warlord is not a CHARACTER", battle.models[warlord].unit, rule=TRAIT_RULE))
        elif (yield from _take_an_extra_trait(battle, player, warlord)):
            continue
        elif not battle.allows(warlord, Command.HAVE_A_TRAIT):
            yield from _take_a_trait(battle, player, warlord)
        if battle.allows(warlord, Command.INSPIRE):
            battle.give(battle.state.players[player], _INSPIRED)


def _take_an_extra_trait(battle: Battle40k, player: int, warlord: int) -> Procedure[bool]:
    """Whether he takes one of the mission's, and so gives up any that his list gives him."""
    extras, model = mission_of(battle).parts(ExtraTrait), battle.models[warlord]
    if not extras:
        return False
    choices: list[tuple[Option, Status | None]] = [
        (Option(f"{each.status.label}: {each.gist}"), each.status) for each in extras
    ]
    is_listed = battle.allows(warlord, Command.HAVE_A_TRAIT)
    kept = "the trait in his list" if is_listed == HAS_A_TRAIT else is_listed
    usual = f"Keep {kept}" if kept else "A usual trait"
    choices.insert(0 if is_listed else len(choices), (Option(usual), None))
    if trait := (yield from choose(choices, player=player, rule=TRAIT_RULE, prompt="Choose your Warlord's trait")):
        battle.note(model, _PASSED_OVER)
        battle.note(battle.state.players[player], _GIVEN_UP)
        battle.give(battle.state.players[player], trait)
        battle.tell(Noted(f"has the Warlord Trait {trait.label}", model.unit, rule=TRAIT_RULE))
        if is_listed == HAS_A_TRAIT and not any(f", {AS_A_TRAIT}" in each for each in battle.profiles[warlord].rules):
            battle.tell(Noted(f"loses no ability, since none is marked '{AS_A_TRAIT}'", model.unit, rule=TRAIT_RULE))
    return trait is not None


def _take_a_trait(battle: Battle40k, player: int, warlord: int) -> Procedure[None]:
    choices: list[tuple[Option, Status | None]] = [
        (Option(f"{trait.name}: {gist}"), trait) for trait, gist in reversed(TRAITS.items())
    ]
    choices.append((Option("Roll for it"), None))
    trait = yield from choose(choices, player=player, rule=TRAIT_RULE, prompt="Choose your Warlord's trait")
    if trait is None:
        trait = list(TRAITS)[(yield from roll_for_the_mission(battle, player, D3, "trait", rule=TRAIT_RULE)) - 1]
    battle.give(battle.models[warlord], trait)
    battle.tell(Noted(f"has the Warlord Trait {trait.name}", battle.models[warlord].unit, rule=TRAIT_RULE))


def _seniority(battle: Battle40k, model: int) -> tuple[bool, bool, bool, int, int]:
    is_hq = battle.unit_cards[battle.models[model].unit].role == Role.HQ
    has_a_trait, is_a_character = bool(battle.allows(model, Command.HAVE_A_TRAIT)), battle.has(model, Keyword.CHARACTER)
    return has_a_trait, is_a_character, is_hq, battle.stat(model, Stat.LD), battle.profiles[model].wounds


def _called(battle: Battle40k, model: int) -> str:
    name, unit = battle.profiles[model].name, battle.name(battle.unit_of(model))
    return name if name == unit else f"{name} ({unit})"


@table_fact(Command.PASSED_OVER)
def _is_passed_over(battle: Battle40k, model: int) -> bool:
    return _PASSED_OVER.on(battle.models[model])


@table_fact(Command.TRAIT_GIVEN_UP)
def _is_given_up(battle: Battle40k, model: int) -> bool:
    return _GIVEN_UP.on(battle.state.players[battle.owner(model)])


@table_fact(Command.ENEMY_TRAIT_GIVEN_UP)
def _is_given_up_by_the_enemy(battle: Battle40k, model: int) -> bool:
    return any(_GIVEN_UP.on(battle.state.players[enemy]) for enemy in battle.opponents(battle.owner(model)))


@table_fact(Command.NEAR_THE_WARLORD)
def _is_inspired(battle: Battle40k, model: int) -> bool:
    return is_near_the_warlord(battle, model, _INSPIRING_REACH)


def is_near_the_warlord(battle: Battle40k, model: int, inches: float) -> bool:
    """Whether a model's unit is within a distance of its Warlord, who has not changed sides."""
    unit = battle.unit_of(model)
    warlord = warlord_of(battle, unit.player)
    if warlord is None or not (battle.models[warlord].position and battle.on_table(unit)):
        return False
    return battle.owner(warlord) == unit.player and within(battle.field.distance(unit.models, [warlord]), inches)
