"""The Spy's hiding places, and the search. Nobody knows where the Spy is: each place is rolled for in its turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wartable.dice import D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.markers import MarkerLimits, choose_point, put_marker, remove_marker
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Lasts, Marker, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import remove
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import intruders, raise_it_as_the_turn_ends
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import SPY, Extra, call_up, extras, tell_whence
from wartable.rulesets.wh40k8.missions.narrative.spots import set_up_near
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.narrative.victory import declare
from wartable.rulesets.wh40k8.missions.presence import models_of
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.missions.victory import A_WIN, VICTORY
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.marching import Steps
from wartable.table.measure import centre_of, within
from wartable.table.templates import blast_outline

RULE = "Finding the Spy"
REACH, SCAN_RANGE, FOUND_ON = 3, 12, 6
A_SEARCH = A_WIN / 4
"""What searching one place is taken to be worth, in victory points."""
_REACHED_BY = Note("hiding place reached by", Lasts.PHASE)
_SCAN_OFFERED = Note("has been offered a scan", Lasts.PHASE)
_APART = 10.0
"""How far from each other hiding places are suggested. They may be nearer."""


def spy_of(battle: Battle40k) -> Unit | None:
    """The Spy, alive or dead, once found."""
    player = Side.ATTACKER.taken_by(battle)
    spies = () if player is None else extras(battle, player, Extra.SPY)
    return next((spy for spy in spies if not LEFT_OUT.on(spy)), None)


@dataclass(frozen=True)
class PlaceHidingPlaces:
    """A step: from the Attacker, the players take turns to put markers in the Defender's zone."""

    count: int = 6

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Each is advised to put them near their own side."""
        players = Side.ATTACKER.player(battle), Side.DEFENDER.player(battle)
        tell_whence(battle, players[0], SPY)
        anywhere = MarkerLimits(inside=own_zone(battle, players[1]).outline, area="the Defender's deployment zone")
        for number in range(self.count):
            player = players[number % 2]
            apart = replace(anywhere, shuns=[blast_outline(each.point, 2 * _APART) for each in battle.state.markers])
            limits, home = apart if apart.candidates(battle) else anywhere, centre_of(own_zone(battle, player).outline)
            point = yield from choose_point(battle, player, limits, home, "Mark a place where the Spy may be hiding")
            put_marker(battle, number, point, rule=RULE, player=player)


@dataclass(frozen=True)
class Search(MissionRule):
    """A place is searched when one of the Attacker's models first ends a move of any kind within 3" of it."""

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """Note the places that it has reached."""
        if unit.player == Side.ATTACKER.taken_by(battle):
            for place in battle.state.markers:
                if within(distances(battle, place.point, [model for model, _ in steps]).min(), REACH):
                    battle.note(battle.state, _REACHED_BY.about(place.id), unit.id)

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:  # noqa: ARG002
        """Search them."""
        return _search(battle)

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """Search any that a lesser move has reached, such as a pile-in."""
        is_due = bool(_reached(battle))
        yield from _search(battle)
        return is_due

    def after_turn(self, battle: Battle40k) -> None:
        """Finding the Spy raises the alarm."""
        if spy_of(battle):
            raise_it_as_the_turn_ends(battle, "the Spy has broken cover")

    def counters(self, battle: Battle40k, player: int) -> Iterator[tuple[str, str]]:
        """How the search stands."""
        if player == Side.ATTACKER.taken_by(battle):
            spy, places = spy_of(battle), len(battle.state.markers)
            yield SPY, ("Found" if spy.models else "Slain") if spy else f"At 1 of {places}"


@dataclass(frozen=True)
class ScanForDistressBeacons(MissionStratagem):
    """A place is tried from afar. One that gives no answer may still be searched."""

    stratagem = Stratagem("Scan for Distress Beacons", 1)
    side = Side.ATTACKER
    gist = f'As your Movement phase ends: find the Spy on a {FOUND_ON}, at a marker within {SCAN_RANGE}" of a model.'

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """It is offered once in the phase."""
        state = battle.state
        if state.phase != Phase.MOVEMENT or not self.is_for(battle, state.active) or _SCAN_OFFERED.on(state):
            return False
        battle.note(state, _SCAN_OFFERED)
        models = models_of(intruders(battle))
        gaps = {place: distances(battle, place.point, models).min() for place in state.markers if models}
        near = [place for place in sorted(gaps, key=gaps.__getitem__) if within(gaps[place], SCAN_RANGE)]
        uses = [(f"Scan {_name(place)}", lambda: POINTS_A_VP * A_SEARCH / D6.sides, place) for place in near]
        place = yield from self.offer_among(battle, state.active, "Scan for the Spy?", uses)
        if place and (yield from _rolls_a_find(battle, self.stratagem.name)):
            yield from _find(battle, place)
        return True


def _name(place: Marker) -> str:
    return f"Objective {place.id + 1}"


def _reached(battle: Battle40k) -> list[tuple[Marker, int]]:
    visitors = ((place, _REACHED_BY.about(place.id).of(battle.state)) for place in battle.state.markers)
    return [(place, unit) for place, unit in visitors if unit is not None]


def _search(battle: Battle40k) -> Procedure[None]:
    while reached := _reached(battle):
        (place, unit), is_last = reached[0], len(battle.state.markers) == 1
        text = f"searches {_name(place)}" + ", the last place where the Spy could be" * is_last
        battle.tell(Noted(text, unit, opens=True, rule=RULE))
        if is_last or (yield from _rolls_a_find(battle, RULE)):
            yield from _find(battle, place)
        else:
            remove_marker(battle, place, rule=RULE)


def _rolls_a_find(battle: Battle40k, rule: str) -> Procedure[bool]:
    player, stake = Side.ATTACKER.player(battle), POINTS_A_VP * A_SEARCH
    return rolls.succeeds(battle, player, FOUND_ON, "search", rule=rule, stake=stake)


def _find(battle: Battle40k, place: Marker) -> Procedure[None]:
    """The Spy is set up by a place. With no room there, the Attacker has lost."""
    (spy,) = extras(battle, Side.ATTACKER.player(battle), Extra.SPY)
    call_up(spy)
    battle.tell(Noted(f"is found at {_name(place)}", spy.id, opens=True, rule=RULE))
    has_room = yield from set_up_near(battle, spy, place.point, REACH, _name(place), rule=RULE, near=place.point)
    for marker in list(battle.state.markers):
        remove_marker(battle, marker, rule=RULE)
    if has_room:
        battle.note(spy, HAS_MOVED)
    else:
        battle.tell(Noted("has no room to be set up, and is slain", spy.id, rule=RULE))
        yield from remove(battle, spy.models[0], rule=RULE)
        declare(battle, Side.DEFENDER, rule=RULE, verdict=VICTORY)
