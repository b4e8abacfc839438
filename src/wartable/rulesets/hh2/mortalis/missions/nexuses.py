"""The Rewards of Corruption: three Warp Nexuses, of which only the Attacker knows the Primary."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from wartable.dice import D3
from wartable.engine import turns
from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.markers import choose_point, nearest_open_point
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.missions.tokens import numbered, place_token, remove_token
from wartable.engine.picture import Overlay
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Lasts, Secret, Token, Unit
from wartable.rulesets.hh2.abilities.psychic.checks import perils_of_the_warp
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.leadership import chance_of_a_plain_test, plain_leadership_test
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.missions.preparation import MARKER_FROM_EDGES, MARKER_FROM_MARKERS
from wartable.rulesets.hh2.missions.sides import attacker, defender
from wartable.rulesets.hh2.mortalis.missions.house_rules import LOST_PAGES
from wartable.rulesets.hh2.mortalis.missions.maps import choose_edges, draw_zones, extent, own_edge, strip
from wartable.rulesets.hh2.mortalis.missions.markers import open_floor
from wartable.rulesets.hh2.mortalis.missions.tasks import TRIED, attempt, within_grasp
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED
from wartable.table.measure import Point, centre_of
from wartable.table.templates import blast_outline

RULE = "The Rewards of Corruption"
NEXUS, PRIMARY, UNBINDING = "Warp Nexus", "Primary Nexus", "Unbinding"
NUMBERS = (1, 2, 3)
DIAMETER = 3.0
ATTACKERS_DEPTH, DEFENDERS_DEPTH = 6.0, 12.0
_WORTH = 6.0
"""What winning the battle is taken to be worth, in Victory points."""
_UNBOUND = Note("Integrity lost", Lasts.BATTLE)


def draw_the_lines(battle: HeresyBattle) -> Procedure[None]:
    """The edges are chosen, each with a strip along it."""
    edge, table = (yield from choose_edges(battle)), battle.setup.table
    draw_zones(battle, RULE, edge, strip(table, edge, ATTACKERS_DEPTH), strip(table, edge.opposite, DEFENDERS_DEPTH))


def place_nexuses(battle: HeresyBattle) -> Procedure[None]:
    """One goes at the centre, and the Attacker puts two more in their own half."""
    player, table, edge = attacker(battle), battle.table, own_edge(battle, attacker(battle))
    limits = open_floor(battle, from_edges=MARKER_FROM_EDGES, from_markers=MARKER_FROM_MARKERS)
    limits = replace(limits, inside=strip(table, edge, extent(table, edge)[1] / 2), area="the Attacker's half")
    points = [nearest_open_point(battle, table_centre(battle))]
    place_token(battle, _name(1), Token(points[0], DIAMETER), rule=RULE)
    for number in NUMBERS[1:]:
        near, prompt = centre_of(own_zone(battle, player).outline), f"Place {_name(number)}"
        points.append((yield from choose_point(battle, player, replace(limits, others=points), near, prompt)))
        place_token(battle, _name(number), Token(points[-1], DIAMETER), rule=RULE, player=player)
    battle.schedule(_choose_the_primary())


@activation("hh2: choose the primary nexus")
def _choose_the_primary(battle: HeresyBattle) -> Procedure[None]:
    player, sites = attacker(battle), _sites(battle)
    home = centre_of(own_zone(battle, player).outline)
    choices = [(Option(_name(each)), each) for each in sorted(NUMBERS, key=lambda n: math.dist(sites[_name(n)], home))]
    number = yield from choose(choices, player=player, rule=PRIMARY, prompt=f"Choose the {PRIMARY}, in secret")
    battle.state.secrets[PRIMARY] = Secret(number, NUMBERS, (player,))
    battle.tell(Noted(f"makes {_name(number)} the Primary", player=player, rule=PRIMARY, seen_by=(player,)))


class UnbindNexuses(MissionRule):
    """The Attacker's units may wear a Nexus down, at the risk of Perils of the Warp."""

    def instead_of_shooting(self, battle: HeresyBattle, unit: Unit) -> list[Action]:
        """One try at each that is in reach. Only the Primary is worth anything."""
        if unit.player != attacker(battle):
            return []
        terms, actions = LOST_PAGES.of(battle.setup).unbinding, list[Action]()
        for name in within_grasp(battle, unit, _sites(battle), terms.reach + DIAMETER / 2):
            chance = chance_of_a_plain_test(battle, unit, _penalty(battle, unit))
            worth = _WORTH / _integrity(battle, name) * (name == _primary(battle))
            option = attempt(unit, terms.marked(f"Unbind {name}"), chance, worth, _perils(battle, unit))
            actions.append((option, partial(_unbind, battle, unit, name)))
        return actions

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """For the Attacker the Primary. The Defender must guard every one that stands."""
        reach, sites = LOST_PAGES.of(battle.setup).unbinding.reach + DIAMETER / 2, _sites(battle)
        if player == attacker(battle):
            sites = {name: point for name, point in sites.items() if name == _primary(battle)}
        return [Prize(_WORTH / len(sites), point, reach, by_any=True) for point in sites.values()]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """The Primary pays the Attacker its share for each turn's work."""
        share = 1 / LOST_PAGES.of(battle.setup).unbinding.integrity
        prizes = self.prizes(battle, player) if player == attacker(battle) else []
        return stakes_in(prize._replace(points=prize.points * share) for prize in prizes)

    def counters(self, battle: HeresyBattle, player: int) -> Iterable[tuple[str, str]]:
        """The Integrity of each that stands, on the panel of the player who defends them."""
        title = LOST_PAGES.of(battle.setup).unbinding.marked("Integrity")
        if player == defender(battle) and (sites := _sites(battle)):
            yield title, ", ".join(f"{name.removeprefix('Warp ')}: {_integrity(battle, name)}" for name in sites)

    def overlays(self, battle: HeresyBattle, viewer: int | None) -> Iterable[Overlay]:
        """For the Attacker alone, a ring round the Primary."""
        prizes = self.prizes(battle, viewer) if viewer == attacker(battle) else []
        return [
            Overlay("objective", blast_outline(it.point, 2 * it.reach), "Primary", viewer) for it in prizes if it.point
        ]


def reveal_the_primary(battle: HeresyBattle) -> None:
    """The Attacker wins if it is Destroyed, and they have a unit that is neither Pinned nor Falling Back."""
    player, primary = attacker(battle), _primary(battle)
    battle.state.secrets.pop(PRIMARY, None)
    stands = primary in battle.state.tokens
    battle.tell(Noted(f"the Primary is {primary}, which {'still stands' if stands else 'is Destroyed'}", rule=PRIMARY))
    is_ready = any(not (PINNED.on(unit) or FALLING_BACK.on(unit)) for unit in battle.units_of(player))
    turns.end_battle(battle, (player if is_ready and not stands else defender(battle),), "victory", rule=RULE)


def _unbind(battle: HeresyBattle, unit: Unit, name: str) -> Procedure[None]:
    rule = LOST_PAGES.of(battle.setup).unbinding.marked(UNBINDING)
    battle.note(battle.state, TRIED.about(name))
    battle.tell(Noted(f"works at {name}", unit.id, rule=rule, opens=True))
    if not (yield from plain_leadership_test(battle, unit, why=UNBINDING, penalty=_penalty(battle, unit))):
        yield from perils_of_the_warp(battle, unit)
        yield from remove_casualties(battle, unit)
        return
    battle.tally(battle.state, _UNBOUND.about(name))
    if left := _integrity(battle, name):
        battle.tell(Noted(f"leaves {name} with {left} Integrity", unit.id, rule=rule))
    else:
        remove_token(battle, name, "Destroyed", rule=rule)


def _perils(battle: HeresyBattle, unit: Unit) -> float:
    """The points' worth that a unit would lose to Perils of the Warp, were none saved."""
    return battle.analyst().worth(unit.id) * min(1.0, D3.mean / sum(each.wounds for each in battle.models_of(unit)))


def _penalty(battle: HeresyBattle, unit: Unit) -> int:
    has_a_psyker = any("Psyker" in battle.profiles[model].sub_types for model in battle.kinds(unit))
    return 0 if has_a_psyker else LOST_PAGES.of(battle.setup).unbinding.penalty


def _integrity(battle: HeresyBattle, name: str) -> int:
    return LOST_PAGES.of(battle.setup).unbinding.integrity - (_UNBOUND.about(name).of(battle.state) or 0)


def _sites(battle: HeresyBattle) -> dict[str, Point]:
    return {name: token.point for name, token in numbered(battle.state.tokens, NEXUS).items()}


def _primary(battle: HeresyBattle) -> str:
    """Empty until it has been chosen."""
    secret = battle.state.secrets.get(PRIMARY)
    return _name(secret.value) if secret else ""


def _name(number: int) -> str:
    return f"{NEXUS} {number}"
