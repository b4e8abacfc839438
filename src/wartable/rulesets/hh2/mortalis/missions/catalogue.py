"""The five Zone Mortalis missions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter

from wartable.effects.rulebook import spelling
from wartable.engine import turns
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.house_rules import Devised
from wartable.engine.missions.mission import Scoring
from wartable.engine.rolling import roll_off
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.legality.mortalis import MORTALIS_STARTERS
from wartable.rulesets.hh2.missions.core_missions import GAME_TURNS
from wartable.rulesets.hh2.missions.ending import GameLength
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.losses import ForEachUnitLost
from wartable.rulesets.hh2.missions.mission import Step
from wartable.rulesets.hh2.missions.preparation import ADVANTAGE, advantaged, roll_for_strategic_advantage
from wartable.rulesets.hh2.missions.sides import Side, attacker, choose_sides, name_the_attacker
from wartable.rulesets.hh2.missions.vanguard import deploy_infiltrators, redeploy_scouts
from wartable.rulesets.hh2.mortalis.missions import nexuses
from wartable.rulesets.hh2.mortalis.missions.access import access_points, designate_access_points
from wartable.rulesets.hh2.mortalis.missions.costs import Income, give_starting_points
from wartable.rulesets.hh2.mortalis.missions.deployment import deploy_armies, first_strike, turn_away
from wartable.rulesets.hh2.mortalis.missions.features import choose_features
from wartable.rulesets.hh2.mortalis.missions.ground import (
    DefendersZone,
    HoldObjectives,
    HoldQuarters,
    OutnumberInTheZone,
    holding_the_zone,
)
from wartable.rulesets.hh2.mortalis.missions.house_rules import LOST_PAGES
from wartable.rulesets.hh2.mortalis.missions.maps import OnTheMap
from wartable.rulesets.hh2.mortalis.missions.markers import in_base_contact, place_objectives
from wartable.rulesets.hh2.mortalis.missions.mission import Force, MortalisMission
from wartable.rulesets.hh2.mortalis.missions.reinforcements import call_for_reinforcements
from wartable.rulesets.hh2.mortalis.missions.sealing import SealAccessPoints, open_the_tunnels
from wartable.rulesets.hh2.mortalis.missions.secondary_objectives import SECONDARY_OBJECTIVES, CounterStrike
from wartable.rulesets.hh2.mortalis.missions.tunnel import dig_tunnel
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.table.venues import MORTALIS_BOARD

LENGTH = GameLength((range(2, 7), range(4, 7)))
DEPLOYMENT = (
    designate_access_points,
    give_starting_points,
    form_units,
    turn_away,
    deploy_armies,
    deploy_infiltrators,
    redeploy_scouts,
)


def advantage_picks_a_side(battle: HeresyBattle) -> Procedure[None]:
    """The player with Strategic Advantage says who attacks."""
    return choose_sides(battle, advantaged(battle))


@dataclass(frozen=True)
class AttackedBy:
    """The step that makes the army of an allegiance the Attacker, with Strategic Advantage.

    If both have it or neither has, the winner of a roll-off chooses.
    """

    allegiance: str

    def __call__(self, battle: HeresyBattle) -> Procedure[None]:
        """Give out the roles."""
        armies = enumerate(battle.setup.armies)
        fitting = [player for player, army in armies if spelling(army.allegiance) == spelling(self.allegiance)]
        if len(fitting) == 1:
            name_the_attacker(battle, fitting[0])
        else:
            yield from choose_sides(battle, (yield from roll_off(battle, "the choice of roles")))
        battle.note(battle.state, ADVANTAGE, attacker(battle))
        battle.tell(Noted(f"has {ADVANTAGE.name}", player=attacker(battle), rule=ADVANTAGE.name))
        attacker_goes_first(battle)


def attacker_goes_first(battle: HeresyBattle) -> None:
    """Whoever has Strategic Advantage."""
    battle.state.order.sort(key=lambda player: player != attacker(battle))


def more_victory_points(battle: HeresyBattle) -> None:
    """There is no crushing victory here."""
    scores = turns.team_scores(battle)
    winners = () if min(scores) == max(scores) else (scores.index(max(scores)),)
    turns.end_battle(battle, winners, "victory" if winners else "draw", rule="Victory Points")


def alone_in_the_strategium(battle: HeresyBattle) -> None:
    """A side that alone has units in the Defender's zone wins. Otherwise Victory points decide."""
    there = [player for player in battle.state.order if holding_the_zone(battle, player)]
    if len(there) != 1:
        more_victory_points(battle)
        return
    battle.tell(Noted("alone has units in the Defender's zone", player=there[0], rule=battle.mission.name, opens=True))
    turns.end_battle(battle, (there[0],), "victory", rule=battle.mission.name)


def _mission(
    name: str,
    briefing: str,
    set_up: tuple[Step, ...],
    scoring: tuple[Scoring[HeresyBattle], ...],
    forces: tuple[Force, Force],
    devised: dict[str, str],
    victory: Callable[[HeresyBattle], None] = more_victory_points,
) -> MortalisMission:
    """`forces` are the Attacker's and the Defender's. `devised` names its house rules, each with its table."""
    return MortalisMission(
        name.lower().removeprefix("the ").replace(" ", "-"),
        name,
        GAME_TURNS,
        set_up,
        (*scoring, Income()),
        briefing=briefing,
        family=ZONE_MORTALIS.name,
        setting=ZONE_MORTALIS.name,
        venue=MORTALIS_BOARD,
        starters=MORTALIS_STARTERS,
        house_rules=(LOST_PAGES,),
        devised=tuple(Devised(part, LOST_PAGES, attrgetter(table)) for part, table in devised.items()),
        length=LENGTH,
        victory=victory,
        arrivals=call_for_reinforcements,
        havens=access_points,
        controllers=in_base_contact,
        waiting_in="Reinforcements",
        attacker=forces[0],
        defender=forces[1],
    )


ROLLED_OFF = roll_for_strategic_advantage, advantage_picks_a_side
SECTOR_CONTROL = _mission(
    "Sector Control",
    "Six markers, each worth 1 VP a Game Turn to a unit that touches it.",
    (*ROLLED_OFF, OnTheMap(lambda maps: maps.sector_control), place_objectives, *DEPLOYMENT, first_strike),
    (HoldObjectives(), *SECONDARY_OBJECTIVES),
    (Force(flank=1, opposing=3), Force(flank=1, opposing=3)),
    {"the map": "maps.sector_control"},
)
SWEEP_AND_CLEAR = _mission(
    "Sweep and Clear",
    "Each quarter is worth 1 VP a Game Turn to the side with more Scoring units in it.",
    (*ROLLED_OFF, OnTheMap(lambda maps: maps.sweep_and_clear), *DEPLOYMENT, first_strike),
    (HoldQuarters(), *SECONDARY_OBJECTIVES),
    (Force(flank=2, opposing=2), Force(flank=2, opposing=2)),
    {"the map": "maps.sweep_and_clear"},
)
STRATEGIUM_ASSAULT = _mission(
    "Strategium Assault",
    "Be the only side in the Defender's zone at the end, or else VP decide.",
    (*ROLLED_OFF, OnTheMap(lambda maps: maps.strategium_assault), *DEPLOYMENT, attacker_goes_first, first_strike),
    (DefendersZone(), *SECONDARY_OBJECTIVES),
    (Force(flank=1, opposing=3), Force(flank=2, opposing=None, points=8)),
    {"the map": "maps.strategium_assault"},
    alone_in_the_strategium,
)
THAT_WHICH_WAITS_BELOW = _mission(
    "That Which Waits Below",
    "Traitors pour in by Access Points, which the Defender must Seal.",
    (AttackedBy("Traitor"), open_the_tunnels, choose_features, *DEPLOYMENT, dig_tunnel),
    (
        ForEachUnitLost("Units Destroyed", Side.ATTACKER, with_the_routed=True),
        SealAccessPoints(),
        OutnumberInTheZone(),
        CounterStrike(),
    ),
    (Force(flank=1, opposing=None, by_marked_points=True), Force(flank=None, opposing=None)),
    {"the map": "maps.that_which_waits_below", "Sealing": "sealing"},
)
REWARDS_OF_CORRUPTION = _mission(
    nexuses.RULE,
    "Loyalists must destroy the one of three Warp Nexuses that they chose in secret.",
    (
        AttackedBy("Loyalist"),
        nexuses.draw_the_lines,
        choose_features,
        nexuses.place_nexuses,
        *DEPLOYMENT,
        dig_tunnel,
        first_strike,
    ),
    (nexuses.UnbindNexuses(),),
    (Force(flank=1, opposing=None), Force(flank=1, opposing=3)),
    {"destroying a Nexus": "unbinding"},
    nexuses.reveal_the_primary,
)

MORTALIS_TABLE = (
    SECTOR_CONTROL,
    SECTOR_CONTROL,
    SWEEP_AND_CLEAR,
    SWEEP_AND_CLEAR,
    STRATEGIUM_ASSAULT,
    STRATEGIUM_ASSAULT,
)
"""By the roll of a D6."""
MORTALIS_MISSIONS = (
    *MORTALIS_TABLE[::2],
    *(replace(each, is_rolled_for=False) for each in (THAT_WHICH_WAITS_BELOW, REWARDS_OF_CORRUPTION)),
)
