"""What an agent sees, as numbers. It is made from that player's View and nothing else."""

import math
from functools import cache
from statistics import fmean

import shapely

from wartable.engine.analyst import Claim, Footing, harm_at
from wartable.engine.decisions import Intent, Option
from wartable.engine.views import View
from wartable.learning.candidates import Candidate, Offer
from wartable.learning.features import FEATURES, Numbers, Values, code, prefixed, squashed, table_of
from wartable.learning.table_map import table_map
from wartable.table.measure import Point, centre_of

_USUAL_INCHES = 12
_USUAL_COUNT = 5


def observation(view: View, offer: Offer | None, room: int) -> dict[str, Numbers]:
    """An array for each group of features. An agent that has nothing to decide has no Offer."""
    assert view.player is not None, "an agent is a player"
    seen = _Seen(view, view.player)
    candidates = [seen.candidate(each, order) for order, each in enumerate(offer.candidates if offer else ())]
    return {
        "battle": table_of([seen.battle(offer)], FEATURES["battle"], 1)[0],
        "units": table_of(list(seen.units.values()), FEATURES["units"], len(seen.units)),
        "map": table_map(view, seen.picture, seen.zone),
        "candidates": table_of(candidates, FEATURES["candidates"], room),
    }


class _Seen:
    """One moment of a battle, measured."""

    def __init__(self, view: View, player: int) -> None:
        self._view, self._player, self._prizes = view, player, view.prizes()
        self.picture, self.zone = view.picture(), view.zone(player)
        self._pictured = {unit.id: unit for unit in self.picture.units if unit.joined is None}
        self._on_table = {unit.id: unit for unit in view.units()}
        self._enemies = [unit for unit in self._on_table.values() if view.is_enemy(unit.player) and unit.aboard is None]
        self._usual_points = fmean([1, *(card.points for card in view.unit_cards if not card.terrain)])
        self._firepower = cache(lambda unit, target: view.analyst.firepower(unit, target, moved=1))
        self._footing = cache(self._footing_of)
        mustered = [unit for unit, card in enumerate(view.unit_cards) if not card.terrain]
        own_first = sorted(mustered, key=lambda unit: view.unit_cards[unit].player != player)
        self.units = {unit: self._unit(unit) for unit in own_first}

    def battle(self, offer: Offer | None) -> Values:
        view, vp = self._view, self.picture.vp
        values = code("phase", self.picture.phase) | {
            "round": view.round / view.rounds,
            "own turn": self.picture.player == self._player,
            "own vp": squashed(vp[self._player], _USUAL_COUNT),
            "enemy vp": squashed(max(each for player, each in enumerate(vp) if view.is_enemy(player)), _USUAL_COUNT),
            "reactions": squashed(view.analyst.reactions(self._player), 1),
        }
        if self.zone:
            values |= prefixed("zone", self._at(centre_of(self.zone.outline)))
        if offer and (decision := view.decision):
            values |= {"deciding": 1, "left": squashed(offer.left, _USUAL_COUNT)}
            values |= code("rule", decision.rule) | self._part("unit", decision.unit)
        return values

    def candidate(self, candidate: Candidate, order: int) -> Values:
        option = candidate.option
        values: Values = {
            f"act {candidate.act}": 1,
            f"intent {option.intent}": 1,
            "suggested": candidate.suggested,
            "order": squashed(order, _USUAL_COUNT),
            "allotted": squashed(candidate.allotted, _USUAL_COUNT),
            "inches": squashed(option.inches, _USUAL_INCHES),
            "forgoes shoot": Intent.SHOOT in option.forgoes,
            "forgoes charge": Intent.CHARGE in option.forgoes,
        }
        if option.forecast:
            values |= {name: squashed(each, self._usual_points) for name, each in option.forecast()._asdict().items()}
        if option.model is not None:
            card = self._view.model_cards[option.model]
            values |= {"model wounds": squashed(card.wounds, _USUAL_COUNT), "model leads": card.leader}
        if point := candidate.point or self._point_of(option):
            values |= self._place(point) | {"level": squashed(candidate.level, _USUAL_INCHES)}
        if candidate.point and option.unit in self._pictured:
            values |= self._prospects(option.unit, candidate.point)
        values |= self._part("unit", option.unit) | self._part("target", option.target)
        return values | code("label", option.label)

    def _unit(self, unit: int) -> Values:
        view, card = self._view, self._view.unit_cards[unit]
        values: Values = {"enemy" if view.is_enemy(card.player) else "own": 1}
        if pictured := self._pictured.get(unit):
            worth, claim = view.analyst.worth(unit), view.analyst.claim(unit)
            values |= {
                "alive": 1,
                "worth": squashed(worth, self._usual_points),
                "strength": worth / (card.points or worth or 1),
                "speed": squashed(view.analyst.speed(unit), _USUAL_INCHES),
                "holds": claim is Claim.HOLDS,
                "denies": claim is Claim.DENIES,
                "bounty": squashed(sum(prize.points for prize in self._prizes if prize.unit == unit), 1),
            }
            values |= code("statuses", ", ".join(sorted(pictured.statuses))) if pictured.statuses else {}
        if seen := self._on_table.get(unit):
            ready = view.analyst.readiness(unit)
            values |= {"shaken": ready.is_shaken, "may react": ready.may_react}
            values |= {f"yet to {intent}": 1 for intent in ready.to_come}
            values |= self._at(seen.centre) | {
                "on table" if seen.aboard is None else "aboard": 1,
                "engaged": seen.engaged,
                "level": squashed(seen.level, _USUAL_INCHES),
                "models": squashed(len(seen.models), _USUAL_COUNT),
            }
        return values

    def _part(self, part: str, unit: int | None) -> Values:
        return prefixed(part, self.units[unit]) if unit in self.units else {}

    def _point_of(self, option: Option) -> Point | None:
        """Where the marker or the model stands that an option is about."""
        markers = (marker.point for marker in self.picture.markers if marker.id == option.marker)
        models = (each.position.point for unit in self.picture.units for each in unit.models if each.id == option.model)
        return next(markers, None) or (None if option.model is None else next(models, None))

    def _at(self, point: Point) -> Values:
        return {"x": 2 * point[0] / self._view.table.width - 1, "y": 2 * point[1] / self._view.table.depth - 1}

    def _place(self, point: Point) -> Values:
        to_enemy = [math.dist(point, enemy.centre) for enemy in self._enemies]
        to_prize = [(math.dist(point, prize.point), prize.points) for prize in self._prizes if prize.point]
        inches, points = min(to_prize, default=(None, 0))
        return self._at(point) | {
            "placed": 1,
            "to enemy": squashed(min(to_enemy), _USUAL_INCHES) if to_enemy else 1,
            "to prize": 1 if inches is None else squashed(inches, _USUAL_INCHES),
            "prize": squashed(points, 1),
        }

    def _prospects(self, unit: int, point: Point) -> Values:
        """The terrain at a point as a unit finds it, and the shooting there would be with nothing in the way."""
        footings = [each for shape, each in self._footing(unit) if shapely.contains_xy(shape, *point)]
        ranges = [(enemy.id, math.dist(point, enemy.centre)) for enemy in self._enemies if enemy.id != unit]
        firepower = max((harm_at(self._firepower(unit, enemy), inches) for enemy, inches in ranges), default=0)
        danger = sum(harm_at(self._firepower(enemy, unit), inches) for enemy, inches in ranges)
        return {
            "shelter": max((each.shelter for each in footings), default=0),
            "hazard": max((each.hazard for each in footings), default=0),
            "firepower": squashed(firepower, self._usual_points),
            "danger": squashed(danger, self._usual_points),
        }

    def _footing_of(self, unit: int) -> list[tuple[shapely.Polygon, Footing]]:
        pieces = zip(self._view.table.terrain, self._view.analyst.footing(unit), strict=True)
        return [(shapely.Polygon(piece.outline), footing) for piece, footing in pieces if any(footing)]
