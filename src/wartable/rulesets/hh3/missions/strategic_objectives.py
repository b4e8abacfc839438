"""The Dynamic Uplink that makes a Strategic Objective active, and what comes of damaging one."""

from statistics import fmean

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Scoring
from wartable.engine.missions.stakes import Earning, Stake
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.sides import titans_standing
from wartable.rulesets.hh3.missions.strategic_prospects import points_a_turn, points_in_store
from wartable.rulesets.hh3.missions.strategic_targets import (
    COMMAND_POST,
    COMMUNICATIONS_BUNKER,
    STRATEGIC_OBJECTIVES,
    StrategicObjective,
)
from wartable.rulesets.hh3.missions.terms import CUT_OFF
from wartable.rulesets.hh3.statuses import check_or_suffer
from wartable.rulesets.hh3.terms import SUPPRESSED

UPLINK = "Dynamic Uplink"
_ACTIVE = Note("Strategic Objective", Lasts.BATTLE)
"""On a player, the face that they last rolled for the Dynamic Uplink."""
_COMMAND_LOST = Note("has lost a Command Post", Lasts.TURN)


class StrategicObjectives(Scoring[Battle3e]):
    """They are scored as they are damaged, so this only says what is at stake."""

    name = "Strategic Objectives"

    def stakes(self, battle: Battle3e, player: int) -> list[Stake]:
        """What each Titan's fire is worth against the active one, or against any if that is still to be rolled."""
        active = active_objective(battle, player)
        likely = [active] if active and hull_points_left(battle, player, active) else STRATEGIC_OBJECTIVES
        return [
            Earning(fmean(points_a_turn(battle, each, [titan]) for each in likely), titan.id)
            for titan in titans_standing(battle, player)
        ]


def active_objective(battle: Battle3e, player: int) -> StrategicObjective | None:
    """A player's Strategic Objective, once they have rolled for one."""
    face = _ACTIVE.of(battle.state.players[player])
    return STRATEGIC_OBJECTIVES[(face - 1) // 2] if face else None


def hull_points_left(battle: Battle3e, player: int, objective: StrategicObjective) -> int:
    """The Hull Points that a player can still usefully take from their own instance of a Strategic Objective."""
    return max(0, objective.hull_points - (_damage_to(objective).of(battle.state.players[player]) or 0))


def state_of(battle: Battle3e, player: int, objective: StrategicObjective) -> str:
    """A Strategic Objective's Armour and Hull Points, in words."""
    left = hull_points_left(battle, player, objective)
    if objective.is_endless:
        return f"Armour {objective.armour}, {objective.earned(left)} of {objective.earned(0)} VP this turn"
    return f"Armour {objective.armour}, {left} of {objective.hull_points} HP" if left else "destroyed"


def dynamic_uplink(battle: Battle3e) -> Procedure[None]:
    """An active player with a Titan rolls in their first turn, and may roll again in each later one."""
    player = battle.state.active
    if not titans_standing(battle, player):
        return
    if (current := active_objective(battle, player)) and not (yield from _rolls_again(battle, player, current)):
        return
    battle.note(battle.state.players[player], _ACTIVE, (yield from roll(battle, player, D6, "uplink", rule=UPLINK)))
    if objective := active_objective(battle, player):
        text = f"has the {objective.name} as its Strategic Objective ({state_of(battle, player, objective)})"
        battle.tell(Noted(text, player=player, rule=UPLINK))


def damage_objective(battle: Battle3e, titan: Unit, objective: StrategicObjective, damage: int) -> None:
    """A Titan takes Hull Points from its player's Strategic Objective, and scores for them."""
    player, before = titan.player, hull_points_left(battle, titan.player, objective)
    battle.tally(battle.state.players[player], _damage_to(objective), damage)
    left = hull_points_left(battle, player, objective)
    outcome = "" if objective.is_endless else f", which has {left} HP left" if left else ", and destroys it"
    battle.tell(Noted(f"does {damage or 'no'} damage to the {objective.name}{outcome}", titan.id, rule=objective.name))
    score(battle, player, objective.earned(left) - objective.earned(before), rule=objective.name, units=(titan.id,))
    for enemy in battle.opponents(player) if before and not left else ():
        if objective is COMMUNICATIONS_BUNKER:
            battle.give(battle.state.players[enemy], CUT_OFF)
            battle.tell(Noted("now passes Reserves Tests only on a 6", player=enemy, rule=objective.name))
        elif objective is COMMAND_POST:
            battle.note(battle.state.players[enemy], _COMMAND_LOST)


def lose_command(battle: Battle3e) -> Procedure[None]:
    """Each unit of a player whose Command Post has just fallen Checks or is Suppressed, unless it is in combat."""
    for player in battle.state.order:
        for unit in battle.units_of(player) if _COMMAND_LOST.on(battle.state.players[player]) else ():
            if not battle.is_engaged(unit):
                yield from check_or_suffer(battle, unit, SUPPRESSED, why=COMMAND_POST.name)


def _damage_to(objective: StrategicObjective) -> Note:
    return Note(f"damage to the {objective.name}", Lasts.TURN if objective.is_endless else Lasts.BATTLE)


def _rolls_again(battle: Battle3e, player: int, current: StrategicObjective) -> Procedure[bool]:
    """The suggestion is to roll if it is destroyed, or if the three results promise more on average."""
    titans, turns = titans_standing(battle, player), battle.mission.rounds - battle.state.round + 1
    promise = {
        each: points_in_store(battle, each, hull_points_left(battle, player, each), titans, turns)
        for each in STRATEGIC_OBJECTIVES
    }
    choices = [(Option(f"Keep the {current.name} ({state_of(battle, player, current)})"), False)]
    is_better = not hull_points_left(battle, player, current) or fmean(promise.values()) > promise[current]
    choices.insert(0 if is_better else 1, (Option("Roll again"), True))
    return choose(choices, player=player, rule=UPLINK, prompt="Roll for a new Strategic Objective?")
