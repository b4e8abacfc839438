"""Rewards of Valour: the Defender buys Reserves with Victory points."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.turns import score
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.apex.sections import Party, parties, scores, strength
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.control import is_scoring_unit
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.missions.reserves.moving_on import can_move_on
from wartable.rulesets.hh2.missions.terms import HELD_BACK

RULE = "Rewards of Valour"
FIRST_TURN = 2
_HARM_A_TURN = 0.3
"""The share of its own worth that a unit is guessed to destroy in each turn."""
_RISK_A_TURN = 0.1
"""The chance, in each turn, that a unit is destroyed and gives the enemy a point."""
_HOLDING_A_TURN = 1.0
"""The Victory points that a lone Scoring unit is guessed to add in each turn after it has marched in."""


def call_for_relief(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player pays for one unit after another, for as long as they wish to and can. Each is then free to come on."""
    while battle.state.round >= FIRST_TURN:
        points = battle.state.players[player].vp
        waiting = [unit for unit in off_the_table(battle, player) if HELD_BACK.on(unit) and can_move_on(battle, unit)]
        choices: list[tuple[Option, Party | None]] = [(Option("Keep the Victory points", Intent.PASS), None)]
        choices += [(_offer(battle, each), each) for each in parties(battle, waiting) if cost(battle, each) <= points]
        prompt = f"You have {points} VP. Spend any on a unit from Reserve?"
        if not (party := (yield from choose(choices, player=player, rule=RULE, prompt=prompt))):
            return
        score(battle, player, -cost(battle, party), rule=RULE)
        for unit in party.units:
            del unit.notes[HELD_BACK.name]
            battle.tell(Noted("is called from Reserve", unit.id, rule=RULE))


def cost(battle: HeresyBattle, party: Party) -> int:
    """A point for each unit, and two for the mightiest. What was bought with a unit comes with it."""

    def is_mighty(unit: int) -> bool:
        sheet = battle.datasheets[unit]
        is_giant = any(each.unit_type == "Primarch" or "Super-heavy" in each.sub_types for each in sheet.models)
        return is_giant or role_named(sheet.role) is Role.HEAVY_SUPPORT

    return sum(1 + is_mighty(unit.id) for unit in party.counted)


def _offer(battle: HeresyBattle, party: Party) -> Option:
    label = f"Bring on {party.name(battle)}, for {cost(battle, party)} VP"
    return Option(label, unit=party.units[0].id, forecast=partial(_forecast, battle, party))


def _forecast(battle: HeresyBattle, party: Party) -> Forecast:
    """What it will do in the turns that are left, against its price and the points that it may give away."""
    turns = max(0, battle.mission.rounds - battle.state.round) + 1 + mission_of(battle).length.overtime(battle)
    holders = sum(is_scoring_unit(battle, unit) for unit in battle.units_of(party.units[0].player))
    holding = _HOLDING_A_TURN * scores(battle, party) * max(0.0, turns - 1.5) / (1 + holders)
    points = cost(battle, party) + _RISK_A_TURN * turns * len(party.units)
    return Forecast(_HARM_A_TURN * turns * strength(battle, party) + POINTS_A_VP * holding, POINTS_A_VP * points)
