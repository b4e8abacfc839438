"""Blast markers: placing one, scattering it, and whom it covers."""

from dataclasses import dataclass

from wartable.dice import D6, Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import AreaCovered
from wartable.engine.rolling import scatter
from wartable.rulesets.heresy.teardrops import in_thousandths
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.shooting.levels import on_the_level, top_level
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringQuantity
from wartable.table.measure import TOLERANCE, Point
from wartable.table.templates import blast_outline

RULE = "Blast"
_A_FRIEND = 2
"""How many enemies the suggested placing gives up to spare one friend."""


def blast_diameter(battle: Battle3e, model: int, weapon: WeaponProfile) -> int:
    """The size of a weapon's marker; 0 if it has none."""
    return battle.value(model, FiringQuantity.BLAST, 0, weapon=weapon)


@dataclass
class BlastMarker:
    """The one marker of a Fire Group, which has `model` among its firers."""

    battle: Battle3e
    model: int
    weapon: WeaponProfile
    target: int
    aimed_at: Point = (0.0, 0.0)

    @property
    def diameter(self) -> int:
        """Its size."""
        return blast_diameter(self.battle, self.model, self.weapon)

    def place(self) -> Procedure[None]:
        """Have the firers' player put its hole over a model of the target."""
        battle, unit = self.battle, self.battle.unit_of(self.model)
        points = [in_thousandths(battle.field.position(model).point) for model in battle.units[self.target].models]
        decision = PlacePoint(
            player=unit.player,
            rule=RULE,
            prompt=f"Place the Blast marker of the {self.weapon.name}",
            unit=unit.id,
            routine=True,
            check=self._faults,
            candidates=sorted(points, key=self._promise, reverse=True) if len(points) > 1 else points,
            covers=lambda point: blast_outline(point, self.diameter),
        )
        self.aimed_at = (yield from ask(decision)).point

    def land(self, centre: Point) -> list[int]:
        """It comes to rest. Returns the models that it hits."""
        beneath = self._beneath(centre, self.aimed_at)
        self.battle.tell(AreaCovered(self.model, tuple(beneath), centre, self.diameter, self.aimed_at, rule=RULE))
        return beneath

    def scatter(self) -> Procedure[Point]:
        """Where a Scatter Roll takes it. It always moves."""
        return scatter(self.battle, self.battle.unit_of(self.model), self.aimed_at, D6, always=True)

    def scatter_indirectly(self, dice: int) -> Procedure[Point]:
        """Where an Indirect Scatter Roll takes it. A Hit leaves it where it is."""
        return scatter(self.battle, self.battle.unit_of(self.model), self.aimed_at, Dice(dice))

    def _faults(self, point: Point) -> list[Fault]:
        if self.battle.field.gaps_to((point,), self.battle.units[self.target].models).min() < -TOLERANCE:
            return []
        return [Fault(RULE, "the hole must be over a model of the target")]

    def _promise(self, point: Point) -> int:
        teams = self.battle.field.teams
        return sum(-_A_FRIEND if teams[each] == teams[self.model] else 1 for each in self._beneath(point, point))

    def _beneath(self, centre: Point, aimed_at: Point) -> list[int]:
        """A barrage falls on the top level, and any other marker on that of the model that it was placed over."""
        battle, field, models = self.battle, self.battle.field, self.battle.units[self.target].models
        if battle.allows(self.model, FiringAct.FIRE_UNSEEN, weapon=self.weapon):
            height = top_level(battle, centre)
        else:
            height = field.position(models[int(field.gaps_to((aimed_at,), models).argmin())]).z
        return on_the_level(battle, field.under_blast(centre, self.diameter), height, self.target)
