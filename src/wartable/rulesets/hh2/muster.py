"""Turns a set-up into a battle that is ready to start."""

from typing import Any

from wartable.engine import turns
from wartable.engine.events import Mustered, NotApplied, Noted
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.rulesets.hh2.analyst import HeresyAnalyst
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.missions.control import holder
from wartable.rulesets.hh2.missions.deployment import STAYS_OFF
from wartable.rulesets.hh2.missions.secondary_objectives import WARLORD
from wartable.rulesets.hh2.missions.warlord import Warlord, unplayable, warlords
from wartable.rulesets.hh2.terms import STATUARY, Phase
from wartable.rulesets.hh2.turn import end_of_phase, game_turn


def muster(setup: Setup, mission: Mission[Any]) -> HeresyBattle:
    """A battle with its armies mustered and none of it played."""
    armies = [datasheets(army) for army in setup.armies]
    battle = HeresyBattle(setup, mission, armies, analyst=HeresyAnalyst, holder=holder)
    uses = sorted((use for army in setup.armies for use in rule_uses(army)), key=lambda use: not use.army_wide)
    unapplied = dict.fromkeys([*mission.unapplied, *(use.name for use in uses if not use.applied)])
    battle.tell(Mustered(mission.name, battle.unit_cards, battle.model_cards, tuple(unapplied)))
    turns.begin_phase(battle, Phase.DEPLOYMENT)
    if battle.ground.statuary:
        battle.give(battle.state, STATUARY)
    sheets = [(player, sheet) for player, army in enumerate(armies) for sheet in army]
    for unit, (_, sheet) in zip(battle.units, sheets, strict=True):
        if unit_type := unplayable(sheet):
            battle.note(unit, STAYS_OFF)
            battle.tell(NotApplied("the unit is left off the table", unit.id, rule=unit_type))
    leaders = warlords(sheets)
    for player in range(len(armies)):
        _name_warlord(battle, player, leaders.get(player))
    return battle


def open_battle(setup: Setup, mission: Mission[Any]) -> HeresyBattle:
    """A mustered battle with its set-up and its first Game Turn on the agenda."""
    battle = muster(setup, mission)
    battle.schedule(*mission.set_up_tasks(), end_of_phase(), game_turn())
    return battle


def _name_warlord(battle: HeresyBattle, player: int, warlord: Warlord | None) -> None:
    if warlord is None:
        name = battle.setup.armies[player].name
        raise BadInputError(
            f"'{name}' has only Vehicles and Buildings, which are not playable yet. Add a unit on foot."
        )
    if not warlord.is_named:
        text = f"has no Warlord on the table, and is led by its {battle.model_cards[warlord.model].name}"
        battle.tell(Noted(text, player=player, rule="Warlord"))
    battle.note(battle.state.players[player], WARLORD, warlord.model)
