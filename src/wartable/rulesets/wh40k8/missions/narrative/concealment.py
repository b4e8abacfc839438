"""Concealed Deployment, from the first marker to the last revelation; and its two Stratagems."""

import math
from dataclasses import dataclass
from random import Random

import shapely

from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Pick, Procedure, ask
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.deployment import deploy_the_next
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative import set_up_markers
from wartable.rulesets.wh40k8.missions.narrative.revealing import formation_on, reveal
from wartable.rulesets.wh40k8.missions.narrative.set_up_markers import concealed, is_in, markers, name_of
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.deployment import offer_to_hold_back, take_on_passengers, undeployed
from wartable.rulesets.wh40k8.movement.terms import Arrival, Infiltration
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.transports.loading import is_heavily_armed
from wartable.table.measure import TOLERANCE

HIDING = "Concealing a Unit"
_DECOYS = Note("decoy markers", Lasts.BATTLE)
_A_WHIM = 8.0
"""By about how many inches a suggestion strays from the soundest marker, so that it cannot be guessed."""
_A_BLUFF = 0.012
"""What the first two decoys, or the first look under a marker, are taken to be worth: a share of the army."""


@dataclass(frozen=True)
class ConcealedDeployment:
    """A step: one player sets up markers, the other their whole army, and then the markers are revealed."""

    who: Side = Side.DEFENDER
    all_on_the_table: bool = False
    """Whether the concealed army is denied the abilities by which units arrive mid-battle."""

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Passengers and reinforcements, who need no marker, are declared openly first."""
        player = self.who.player(battle)
        for unit in undeployed(battle, player):
            if unit.inside is None:
                yield from take_on_passengers(battle, unit)
                yield from self._declare(battle, unit)
        for decoys in mission_of(battle).parts(Decoys):
            yield from decoys.buy(battle, player)
        units = sorted(undeployed(battle, player), key=lambda unit: _turn_to_choose(battle, unit))
        total = len(units) + (_DECOYS.of(battle.state) or 0)
        battle.schedule(
            *(_place(player, total) for _ in range(total)),
            *(_hide(unit.id) for unit in units),
            _spy(player),
            deploy_the_next(self.who.opposite.player(battle), 1),
            _reveal_all(player),
        )

    def _declare(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        if battle.concerned(unit, Infiltration.at):
            battle.tell(NotApplied("a concealed unit is set up in its own zone", unit.id, rule="Setting up ahead"))
        if not self.all_on_the_table:
            yield from offer_to_hold_back(battle, unit)
        elif battle.concerned(unit, Arrival.at):
            battle.tell(NotApplied("this mission has it start on the table", unit.id, rule="Arriving mid-battle"))


@dataclass(frozen=True)
class Decoys(MissionStratagem):
    """Two more set-up markers."""

    stratagem = Stratagem("Decoys", 1)
    side = Side.DEFENDER
    gist = "Before you place your set-up markers: place two more, with nothing under them."

    def buy(self, battle: Battle40k, player: int) -> Procedure[None]:
        """It may be used again, for less gain."""

        def gain() -> float:
            return _bluff(battle, player) / (1 + (_DECOYS.of(battle.state) or 0))

        prompt = "Place two extra set-up markers as decoys?"
        while (yield from self.offer(battle, player, prompt, gain)):
            battle.tally(battle.state, _DECOYS, 2)
            prompt = f"You have {_DECOYS.of(battle.state)} decoys. Place two more?"


@dataclass(frozen=True)
class Spies(MissionStratagem):
    """One marker is revealed before the other army is deployed."""

    stratagem = Stratagem("Spies", 1)
    side = Side.ATTACKER
    gist = "Once the set-up markers are down: one of your choice is revealed, and its unit set up."

    def pick(self, battle: Battle40k, owner: int) -> Procedure[int | None]:
        """The marker that is looked under, if any is. The nearest is listed first."""
        player, points = battle.opponents(owner)[0], markers(battle)
        gain = _bluff(battle, player) / (1 + len(battle.units_of(owner)) + (_DECOYS.of(battle.state) or 0) / 2)
        nearest_first = sorted(points, key=lambda marker: _from_the_enemy(battle, owner, marker))
        uses = ((f"Reveal {name_of(marker)}", lambda: gain, marker) for marker in nearest_first)
        return self.offer_among(battle, player, "Have one set-up marker revealed before you deploy?", uses)


@activation("wh40k8: place a set-up marker")
def _place(battle: Battle40k, player: int, total: int) -> Procedure[None]:
    """An army with several zones shares its markers among them as evenly as can be."""
    zones, points = battle.zones_of(player), markers(battle).values()
    counts = {zone: sum(is_in(zone, point) for point in points) for zone in zones}
    room = (zone for zone in zones if counts[zone] < math.ceil(total / len(zones)))
    return set_up_markers.place_marker(battle, player, sorted(room, key=counts.__getitem__), total)


@activation("wh40k8: conceal a unit")
def _hide(battle: Battle40k, unit_id: int) -> Procedure[None]:
    """The suggestion is a random marker that it fits on: rearward for Characters and heavy weapons, or else forward."""
    unit = battle.units[unit_id]
    free = [marker for marker in markers(battle) if marker not in concealed(battle, unit.player)]
    cramped = {marker for marker in free if formation_on(battle, unit, marker)[2] > TOLERANCE}
    free.sort(key=cramped.__contains__)
    way = -1 if battle.has(unit, Keyword.CHARACTER) or is_heavily_armed(battle, unit) else 1
    whim = Random(f"{HIDING} {battle.setup.seed} {unit_id}")
    merit = {marker: way * _from_the_enemy(battle, unit.player, marker) + whim.gauss(0, _A_WHIM) for marker in free}
    best = min(free, key=lambda marker: (marker in cramped, merit[marker]))
    decision = Pick(
        player=unit.player,
        rule=HIDING,
        prompt=f"Under which marker is {battle.name(unit)}? Your opponent is not told",
        unit=unit.id,
        options=[Option(name_of(marker) + " (no room to stand on it)" * (marker in cramped)) for marker in free],
        default=(free.index(best),),
    )
    set_up_markers.conceal(battle, unit, free[(yield from ask(decision)).options[0]])


@activation("wh40k8: spy on the set-up markers")
def _spy(battle: Battle40k, owner: int) -> Procedure[None]:
    for spies in mission_of(battle).parts(Spies):
        if marker := (yield from spies.pick(battle, owner)):
            battle.schedule(_reveal_one(owner, marker), _spy(owner))


@activation("wh40k8: reveal a set-up marker")
def _reveal_one(battle: Battle40k, owner: int, marker: int) -> None:
    reveal(battle, owner, [marker])


@activation("wh40k8: reveal the set-up markers")
def _reveal_all(battle: Battle40k, owner: int) -> None:
    reveal(battle, owner, markers(battle))


def _turn_to_choose(battle: Battle40k, unit: Unit) -> tuple[float, bool]:
    """The widest bases fit on the fewest markers, so they choose first."""
    return -round(max(battle.field.radius(model) for model in unit.models)), not is_heavily_armed(battle, unit)


def _from_the_enemy(battle: Battle40k, owner: int, marker: int) -> float:
    zones = (zone for enemy in battle.opponents(owner) for zone in battle.zones_of(enemy))
    point = shapely.Point(markers(battle)[marker])
    return min((round(float(point.distance(shapely.Polygon(zone.outline))), 3) for zone in zones), default=0.0)


def _bluff(battle: Battle40k, player: int) -> float:
    return _A_BLUFF * sum(card.points for card in battle.unit_cards if card.player == player)
