"""The two sides as the planner takes them in, and what becomes of their units under attack."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wartable.engine.analyst import Claim
from wartable.engine.decisions import Intent, Shares
from wartable.engine.views import SeenUnit, View
from wartable.table.footprints import Shape
from wartable.table.kernels.layout import Floats

_HALF_A_GAP = 0.25
_ONE_MORE_UNIT = 10.0
"""The points that a unit is worth for being one, beyond its Wounds."""
_FIGHTS_ON = 0.6
"""The share of their worth that hurt models, and characters, have beyond what their Wounds say."""
_SWEPT = 0.35
"""The chance that a unit which flees from close combat is destroyed, beyond what the forecast of it allows for."""
_EACH_WOUND_OF_DEFEAT = 0.6
"""How much likelier a unit is to flee for each Wound by which it loses a combat."""
_STRANDING = 0.2
"""What it is worth to destroy a transport, as a share of its passengers' worth."""
_LOGISTIC = 1.7
"""Scales the logistic curve to the normal one."""


class Fate(NamedTuple):
    """What becomes of each unit of a side."""

    lost: Floats
    """The share of its Wounds that it is expected to lose."""
    destroyed: Floats
    gone: Floats
    """The probability that it is destroyed or put to flight."""

    def frightened(self, chance: Floats) -> "Fate":
        """The same, with a further chance of flight."""
        return self._replace(gone=self.gone + chance * (1 - self.gone))

    def routed(self, chance: Floats) -> "Fate":
        """The same, with a chance of being beaten in close combat, and then perhaps cut down."""
        swept = _SWEPT * chance
        return Fate(*(each + more * (1 - each) for each, more in zip(self, (swept, swept, chance), strict=True)))


class Force:
    """One side's units on the table or aboard others. Each array has an entry for each, in the order of `units`."""

    def __init__(self, view: View, units: Sequence[SeenUnit]) -> None:
        analyst, cards = view.analyst, view.model_cards
        self.units = units
        self.index = {unit.id: index for index, unit in enumerate(units)}
        self.readiness = [analyst.readiness(unit.id) for unit in units]
        self.likenesses = [analyst.likeness(unit.id) for unit in units]
        self.climbs = [cards[unit.models[0]].footprint.shape is not Shape.HULL for unit in units]
        self.hulls = [analyst.customs.has_facings and not climbs for climbs in self.climbs]
        """Whether its facing and its pace matter."""
        self.bearings = [analyst.bearing(unit.id) for unit in units]
        self.charge_chances = [tuple(analyst.charge_chances(unit.id)) for unit in units]
        self.centres = np.array([unit.centre for unit in units]).reshape(-1, 2)
        self.spread = floats(_spread(view, unit) for unit in units)
        """Roughly how far its edge is from its centre."""
        self.afoot = floats(unit.aboard is None for unit in units)
        self.engaged = floats(unit.engaged for unit in units)
        self.single = floats(len(unit.models) == 1 for unit in units)
        self.speed = floats(analyst.speed(unit.id) for unit in units)
        self.run = floats(each.run for each in self.readiness)
        self.wounds = floats(max(1, each.wounds) for each in self.readiness)
        self.breaks = floats(each.breaks for each in self.readiness)
        self._bears = floats(each.bears for each in self.readiness)
        self.shaken = floats(each.is_shaken for each in self.readiness)
        claims = [analyst.claim(unit.id) for unit in units]
        self.holds = np.maximum(floats(claim is Claim.HOLDS for claim in claims), self.shaken / 2)
        self.denies = np.maximum(floats(claim is not Claim.NONE for claim in claims), self.shaken)
        self.worth = floats(max(1.0, analyst.worth(unit.id)) for unit in units)
        self.fresh = floats(max(1.0, _fresh_worth(view, unit)) for unit in units)
        """What its models were worth unhurt."""
        self.remnant = _ONE_MORE_UNIT + _FIGHTS_ON * np.maximum(0.0, self.fresh - self.worth)
        """The points that are lost only with its last Wound."""
        for index, unit in enumerate(units):
            if unit.aboard in self.index:
                self.remnant[self.index[unit.aboard]] += _STRANDING * self.worth[index]

    def __len__(self) -> int:
        return len(self.units)

    def place_of(self, unit: int | None) -> int:
        """Where a unit that is known to be in the force comes in it."""
        assert unit is not None
        return self.index[unit]

    def has_yet_to(self, intent: Intent) -> Floats:
        """For each unit, 1 if its time to move, shoot or charge in this turn has not passed."""
        return floats(intent in each.to_come for each in self.readiness)

    def harms(self, shares: Shares) -> Floats:
        """For each unit, its part of the harm that an option does."""
        harms = dict(shares.harms)
        return floats(harms.get(unit.id, 0.0) for unit in self.units)

    def riders(self, index: int) -> list[int]:
        """The units that one carries."""
        return [other for other, unit in enumerate(self.units) if unit.aboard == self.units[index].id]

    def fate(self, harm: Floats) -> Fate:
        """What comes of attacks that are expected to do so much harm to each unit."""
        mean = harm * (self.wounds / self.worth)
        sharpness, is_hurt = _LOGISTIC / (np.sqrt(mean) + 0.1), -np.expm1(-2 * mean)
        wasted = np.logaddexp(0.0, sharpness * (mean - self.wounds)) / sharpness
        destroyed = is_hurt * logistic(sharpness * (mean - self.wounds + 0.5))
        mauled = np.where(self._bears, is_hurt * logistic(sharpness * (mean - self._bears + 0.5)), 1.0)
        flees = np.maximum(0.0, mauled - destroyed) * (self.breaks * (1 - self.single))
        return Fate((mean - is_hurt * wasted) / self.wounds, destroyed, destroyed + flees)

    def routs(self, suffered: Floats, inflicted: Floats) -> Floats:
        """For each unit and each foe, the chance of flight from a combat in which each loses so many Wounds."""
        margin = suffered - inflicted
        loses = logistic(_LOGISTIC * (margin - 0.5) / (np.sqrt(suffered + inflicted) + 0.1))
        routs: Floats = loses * np.minimum(
            0.9, self.breaks[:, None] * (1 + _EACH_WOUND_OF_DEFEAT * np.maximum(1, margin))
        )
        return routs

    def harm_that_destroys(self, index: int, chance: float) -> float:
        """The expected harm whose fate has a given probability of destroying a unit."""
        harms = np.linspace(0, 4, 41)[:, None] * self.worth
        return float(np.interp(chance, self.fate(harms).destroyed[:, index], harms[:, index]))

    def cost(self, fate: Fate) -> Floats:
        """The points that each unit's fate costs its side."""
        cost: Floats = fate.lost * self.worth + (fate.destroyed + fate.gone) * (self.remnant / 2)
        return cost

    def strength(self, fate: Fate) -> Floats:
        """The share of its attacks that each unit has left. A lone model has them all until it is destroyed."""
        strength: Floats = np.where(self.single, 1 - fate.gone, (1 - fate.lost) * (1 - fate.gone + fate.destroyed))
        return strength


def floats(numbers: Iterable[float]) -> Floats:
    """Some numbers or flags, as an array."""
    return np.fromiter(numbers, dtype=np.float64)


def logistic(x: Floats) -> Floats:
    """A smooth step from 0 to 1."""
    step: Floats = 0.5 + 0.5 * np.tanh(x / 2)
    return step


def _spread(view: View, unit: SeenUnit) -> float:
    footprint = view.model_cards[unit.models[0]].footprint
    radius = (footprint.length + footprint.width) / 4
    return radius + (radius + _HALF_A_GAP) * (math.sqrt(len(unit.models)) - 1)


def _fresh_worth(view: View, unit: SeenUnit) -> float:
    mustered = [card.unit for card in view.model_cards]
    return sum(view.unit_cards[mustered[model]].points / mustered.count(mustered[model]) for model in unit.models)
