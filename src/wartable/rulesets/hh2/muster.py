"""Turns a set-up into a battle that is ready to start."""

from typing import Any

from wartable.engine import turns
from wartable.engine.commanders import RULE as TEAM_GAMES
from wartable.engine.events import Mustered, NotApplied, Noted
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.rulesets.heresy.presence import LEFT_OFF
from wartable.rulesets.hh2.analyst import HeresyAnalyst
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.buildings.raising import in_parts
from wartable.rulesets.hh2.buildings.terms import FORTIFIED
from wartable.rulesets.hh2.displays import DisplayedBattle
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.legality.names import warlord_traits
from wartable.rulesets.hh2.missions.control import holder
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.missions.secondary_objectives import WARLORD
from wartable.rulesets.hh2.missions.warlord import Warlord, unplayable, uses_traits, warlords, without_others_traits
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.terms import STATUARY, Phase
from wartable.rulesets.hh2.turn import end_of_phase, game_turn
from wartable.rulesets.hh2.umpiring import tidy_the_table


def muster(setup: Setup, mission: Mission[Any]) -> HeresyBattle:
    """A battle with its armies mustered and none of it played."""
    sheets = [(player, sheet) for player, army in enumerate(setup.armies) for sheet in in_parts(datasheets(army))]
    leaders, profiles = _warlords(setup, sheets), [profile for _, sheet in sheets for profile in sheet.models]
    has_traits = uses_traits(setup, mission.army_terms)
    bearers = {player: profiles[warlord.model] for player, warlord in leaders.items() if has_traits}
    armies = [
        [without_others_traits(sheet, bearers.get(player)) for sheet in in_parts(datasheets(army))]
        for player, army in enumerate(setup.armies)
    ]
    rules = [part for part in mission.scoring if isinstance(part, MissionRule)]
    issued, hurt = [each for it in rules for each in it.issued()], {model for it in rules for model in it.hurt()}
    battle = DisplayedBattle(setup, mission, armies, issued=issued, hurt=hurt, analyst=HeresyAnalyst, holder=holder)
    battle.tidying = (tidy_the_table(),)
    unapplied = mission.unapplied_with(use for army in setup.armies for use in rule_uses(army))
    battle.tell(Mustered(mission.name, battle.unit_cards, battle.model_cards, unapplied))
    turns.begin_phase(battle, Phase.DEPLOYMENT)
    if any(is_fortification(battle, unit) and not battle.is_neutral(unit) for unit in battle.units):
        battle.give(battle.state, FORTIFIED)
    if battle.in_a_zone_mortalis:
        battle.give(battle.state, ZONE_MORTALIS)
    if battle.ground.statuary:
        battle.give(battle.state, STATUARY)
    for unit, (_, sheet) in zip(battle.units, sheets, strict=False):
        if unit_type := unplayable(sheet):
            battle.note(unit, LEFT_OFF)
            battle.tell(NotApplied("the unit is left off the table", unit.id, rule=unit_type))
        for trait in (trait for profile in dict.fromkeys(sheet.models) for trait in warlord_traits(profile)):
            if not any(trait in warlord_traits(profile) for profile in battle.datasheets[unit.id].models):
                reason = "it is not the Warlord" if has_traits else "Warlord Traits are not used in so small a battle"
                battle.tell(NotApplied(reason, unit.id, rule=trait))
    for player in range(len(armies)):
        _name_warlord(battle, player, leaders[player])
        _present_the_team(battle, player, leaders[player])
    for rule in rules:
        rule.at_muster(battle)
    return battle


def open_battle(setup: Setup, mission: Mission[Any]) -> HeresyBattle:
    """A mustered battle with its set-up and its first Game Turn on the agenda."""
    battle = muster(setup, mission)
    battle.schedule(*mission.set_up_tasks(), end_of_phase(), game_turn())
    return battle


def _name_warlord(battle: HeresyBattle, player: int, warlord: Warlord) -> None:
    if not warlord.is_named:
        text = f"has no Warlord on the table, and is led by its {battle.model_cards[warlord.model].name}"
        battle.tell(Noted(text, player=player, rule="Warlord"))
    battle.note(battle.state.players[player], WARLORD, warlord.model)


def _present_the_team(battle: HeresyBattle, player: int, warlord: Warlord) -> None:
    """Allies share one Warlord and one Allegiance."""
    if len(battle.setup.seats_of(player)) > 1:
        team, leader = battle.setup.armies[player], battle.model_cards[warlord.model]
        commander = battle.setup.seats[battle.setup.seat_of(leader.unit) or 0].name
        battle.tell(Noted(f"has one Warlord: the {leader.name} of {commander}", player=player, rule=TEAM_GAMES))
        if not team.allegiance:
            battle.tell(NotApplied(f"the armies of {team.name} do not share one", rule="Allegiance"))


def _warlords(setup: Setup, sheets: list[tuple[int, Datasheet]]) -> dict[int, Warlord]:
    leaders = warlords(sheets)
    for player, army in enumerate(setup.armies):
        if player not in leaders:
            raise BadInputError(f"'{army.name}' has no unit of a type that can be played. Add a unit on foot.")
    return leaders
