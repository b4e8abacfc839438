"""The parts of this edition that a player's own mission can have, in matched play or in narrative play."""

from functools import partial

from wartable.dice import Dice
from wartable.engine.missions.maps import claim_zone
from wartable.engine.missions.mission import Scoring
from wartable.engine.missions.own.kit import Kit
from wartable.engine.missions.own.offers import MOST_MARKERS, Offer, as_it_is, flag, one_of, points, spot, whole
from wartable.engine.missions.own.plan import FixedMarker, Plan, Style, by_name, made
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.battlezones.night_fight import NIGHT_FIGHT
from wartable.rulesets.wh40k8.missions.crucible.blitz import BLITZ
from wartable.rulesets.wh40k8.missions.deployment import ChooseFirstTurn, DeployArmy, DeployInTurns, FirstTurn
from wartable.rulesets.wh40k8.missions.eternal_war import ETERNAL_WAR
from wartable.rulesets.wh40k8.missions.holding import HoldMarkers, Linebreaker
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.missions.markers import PlaceMarkers, PlaceMarkersAtHome
from wartable.rulesets.wh40k8.missions.matched_play import matched_play
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.bombardment import PreliminaryBombardment
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment
from wartable.rulesets.wh40k8.missions.narrative.dawn_raid import DawnRaid
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.reserves import HoldInReserve, Reserves
from wartable.rulesets.wh40k8.missions.narrative.sustained_assault import SustainedAssault
from wartable.rulesets.wh40k8.missions.narrative.victory import EndsWithout
from wartable.rulesets.wh40k8.missions.sides import RollOff, Side, stronger_army_attacks
from wartable.rulesets.wh40k8.missions.slaying import DestroyUnits, FirstBlood, SlayTheWarlord
from wartable.rulesets.wh40k8.missions.victory import MAJOR, MostModels, MostPoints, NearestTheCentre, Survival
from wartable.rulesets.wh40k8.missions.warlord import take_warlord_traits
from wartable.rulesets.wh40k8.missions.zones import STANDARD_MAPS, PickAZone, RollForMap
from wartable.rulesets.wh40k8.profiles import Role

_FIXED, _PLACED, _AT_HOME = "Fixed Marker", "Placed Markers", "Markers in Own Zones"
_CONCEALED, _RESERVES, _FIRST_TURN = "Concealed Deployment", "Reserves", "First Turn"
_SEIZE, _NIGHT, _DESTROYED = "Seize the Initiative", "Night Fighting", "Units Destroyed"
_A_SWITCH = as_it_is(None)
"""A rule that is no one part, and that the assembly asks for by its kind."""
_side = partial(one_of, {side.lower(): side for side in (Side.ATTACKER, Side.DEFENDER)})


def _rules(plan: Plan) -> tuple[MissionRule, ...]:
    """Those of its special rules that are no step of the set-up."""
    night = NIGHT_FIGHT if plan.part(_NIGHT) else ()
    return (*(rule for rule in made(plan.rules) if isinstance(rule, MissionRule)), *night)


def _scoring(plan: Plan) -> tuple[Scoring[Battle40k], ...]:
    assert plan.victory is not None
    return made((*plan.scoring, plan.victory))


def _zones(plan: Plan, picker: Side) -> tuple[Step, ...]:
    return plan.draw_map if plan.has_a_map else RollForMap(picker), PickAZone(picker)


def _matched(plan: Plan) -> Mission40k:
    picker = Side.LAST_TO_PLACE if plan.part(_PLACED) else Side.WINNER
    if plan.part(_PLACED) and plan.part(_AT_HOME):
        raise BadInputError(f"'{_PLACED}' and '{_AT_HOME}' each settle who deploys first. Remove one of them.")
    set_up = (
        *made(plan.objectives, _FIXED),
        *(made(plan.objectives, _PLACED) or (RollOff("the deployment map"),)),
        *_zones(plan, picker),
        *made(plan.objectives, _AT_HOME),
        take_warlord_traits,
        DeployInTurns(picker.opposite),
        ChooseFirstTurn(Side.FIRST_READY, may_be_seized=bool(plan.part(_SEIZE))),
    )
    return matched_play("", "", "", set_up, _scoring(plan), _rules(plan), BattleLength(plan.further_rounds))


def _attacker_has_the_first_zone(battle: Battle40k) -> None:
    claim_zone(battle, Side.ATTACKER.player(battle), 0)


def _deployment(plan: Plan) -> tuple[Step, ...]:
    held, hidden = ([rule.who for rule in made(plan.rules, kind)] for kind in (_RESERVES, _CONCEALED))
    if held and held == hidden:
        raise BadInputError(f"the {held[0]} cannot have both '{_CONCEALED}' and '{_RESERVES}'. Change a 'side'.")
    in_the_open = DeployArmy(Side.DEFENDER), DeployArmy(Side.ATTACKER)
    return (*map(HoldInReserve, held), *(made(plan.rules, _CONCEALED) or in_the_open))


def _narrative(plan: Plan) -> Mission40k:
    set_up = (
        stronger_army_attacks,
        *((plan.draw_map, _attacker_has_the_first_zone) if plan.zones else _zones(plan, Side.DEFENDER)),
        *made(plan.objectives),
        *_deployment(plan),
        *(made(plan.rules, _FIRST_TURN) or (FirstTurn(Side.ATTACKER),)),
    )
    scoring = _scoring(plan)
    endings = (EndsWithout(part.who) for part in scoring if isinstance(part, Survival))
    return narrative("", "", "", set_up, scoring, (*_rules(plan), *endings), length=BattleLength(plan.further_rounds))


def _objectives(first_at_home: Side, *, last_picks_a_zone: bool) -> dict[str, Offer]:
    return {
        _FIXED: Offer(FixedMarker, {"at": spot}, markers=1, repeats=True),
        _PLACED: Offer(partial(PlaceMarkers, last_picks_a_zone=last_picks_a_zone), {"count": whole(1, MOST_MARKERS)}),
        _AT_HOME: as_it_is(PlaceMarkersAtHome(first_at_home), markers=2),
    }


_SCORING = {
    "Hold Markers": Offer(
        partial(HoldMarkers, "Hold Markers"), {"points": points(), "every_turn": flag}, scores_markers=True
    ),
    _DESTROYED: Offer(
        partial(DestroyUnits, _DESTROYED), {"role": one_of({role: role for role in Role}, None), "points": points()}
    ),
    "Slay the Warlord": Offer(lambda points: SlayTheWarlord(Dice(0, plus=points)), {"points": points()}),
    "First Blood": Offer(FirstBlood, {"points": points()}),
    "Linebreaker": Offer(Linebreaker, {"points": points()}),
}
_IN_THE_DARK = {"Dawn Raid": as_it_is(DawnRaid()), _NIGHT: _A_SWITCH}
_OTHERWISE_WON = {"Most Models": as_it_is(MostModels()), "Nearest the Centre": as_it_is(NearestTheCentre())}

_MATCHED = Style(
    "matched",
    ETERNAL_WAR[0],
    _matched,
    by_name(STANDARD_MAPS),
    _objectives(Side.WINNER, last_picks_a_zone=True),
    _SCORING,
    rules={_SEIZE: _A_SWITCH, **_IN_THE_DARK},
    victory={"Most Points": as_it_is(MostPoints()), **_OTHERWISE_WON},
)
_NARRATIVE = Style(
    "narrative",
    BLITZ,
    _narrative,
    by_name(STANDARD_MAPS),
    _objectives(Side.DEFENDER, last_picks_a_zone=False),
    _SCORING,
    rules={
        _CONCEALED: Offer(lambda side: ConcealedDeployment(side), {"side": _side(Side.DEFENDER)}),
        _FIRST_TURN: Offer(
            lambda side, lost_on: FirstTurn(side, lost_on or None),
            {"side": _side(Side.ATTACKER), "lost_on": whole(2, 6, 0)},
        ),
        "Preliminary Bombardment": Offer(lambda side: PreliminaryBombardment(side), {"side": _side(Side.ATTACKER)}),
        _RESERVES: Offer(
            lambda side, from_round, on: Reserves(side, from_round, on),
            {"side": _side(Side.ATTACKER), "from_round": whole(1, 5, 1), "on": whole(1, 6, 3)},
        ),
        "Sustained Assault": Offer(lambda side: SustainedAssault(side), {"side": _side(Side.ATTACKER)}),
        **_IN_THE_DARK,
    },
    victory={
        "Most Points": as_it_is(MostPoints(MAJOR)),
        "Survival": Offer(lambda side: Survival(side, MAJOR), {"side": _side(Side.DEFENDER)}),
        **_OTHERWISE_WON,
    },
)
KIT = Kit((_MATCHED, _NARRATIVE))
