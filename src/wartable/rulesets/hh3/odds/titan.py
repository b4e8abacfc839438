"""A Titan as a machine that takes one hit after another: its shields, one Profile, and the Critical Damage Table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple, TypeAlias

from wartable.effects.attack import FACES, Check, Wound
from wartable.engine.state import Unit
from wartable.odds.target import Turn
from wartable.rulesets.hh3.attacks.rolls import Penetration
from wartable.rulesets.hh3.attacks.titan_hits import critical_throws, meets_shields, strike_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.odds.hulls import Defences
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, shields, tables, terms
from wartable.rulesets.hh3.titans.tables import Explosion, Result, Strike

_ELSEWHERE = "a hit on another Profile"
_MOST_STRUCTURAL_DAMAGE = max(least for least, _ in tables.CRITICAL_DAMAGE)
"""With so much, every roll gives the worst result."""
_MARKS = {
    Explosion.MORTAL_BLOW: "its princeps is left mortally wounded",
    Explosion.TITAN_FALL: "it is left Unsteady",
    Explosion.WEAPON_BREAK: "it is left with a Weapon Break",
}


class Plight(NamedTuple):
    """The state that a Titan is in."""

    shields: int
    hull_points: int
    structural_damage: int = 0
    is_marked: bool = False
    """Whether the Profile has had the lasting result of its Secondary Explosions."""
    is_dead: bool = False


_DEAD = Plight(0, 0, is_dead=True)
_Ends: TypeAlias = Iterator[tuple[Plight, float]]


def astray(to_wound: Check[Wound]) -> Check[Wound]:
    """A scattered hit. The Titan's player gives it to another Profile, so only its shields feel it here."""
    return replace(to_wound, name=_ELSEWHERE)


class Engine:
    """A Titan as it is now, with one Profile aimed at."""

    def __init__(self, battle: Battle3e, titan: Unit, part: Part, defence: Defences, *, is_shielded: bool) -> None:
        self._part, self._profile, self._defence = part, condition.profiles(battle, titan)[part], defence
        self._armour, self._shield_armour = condition.armour(battle, titan, part), shields.shield_armour(battle, titan)
        self._explosion = tables.SECONDARY_EXPLOSIONS[part]
        self._start = Plight(
            shields.shields_up(battle, titan) if is_shielded else 0,
            condition.hull_points(battle, titan, part),
            min(_MOST_STRUCTURAL_DAMAGE, terms.STRUCTURAL_DAMAGE.of(titan) or 0),
            _is_marked(titan, part),
        )

    def states(self) -> list[Plight]:
        """The shields fall, then the Hull Points, and only then can anything else change."""
        start = self._start
        shielded = [start._replace(shields=left) for left in range(start.shields, 0, -1)]
        whole = [start._replace(shields=0, hull_points=left) for left in range(start.hull_points, 0, -1)]
        worse = product(range(start.structural_damage, _MOST_STRUCTURAL_DAMAGE + 1), sorted({start.is_marked, True}))
        return [*shielded, *whole, *(Plight(0, 0, *each) for each in worse), _DEAD]

    def after(self, state: Plight, to_wound: Check[Wound]) -> Iterator[Turn[Plight]]:
        """The ways in which a hit can end."""
        assert isinstance(to_wound, Penetration)
        if state.shields and meets_shields(to_wound):
            for wound, chance in to_wound.against(self._shield_armour).chances().items():
                yield Turn(state._replace(shields=max(0, state.shields - wound.collapses)), chance)
        elif not state.is_dead and to_wound.name != _ELSEWHERE:
            armour = self._armour if state.hull_points else self._profile.exposed
            for wound, chance in to_wound.against(armour).chances().items():
                yield from self._wounded(state, wound, chance)

    def lost(self, state: Plight) -> int:
        """The Hull Points of the Profile."""
        return self._start.hull_points - state.hull_points

    def is_destroyed(self, state: Plight) -> bool:
        """At once: a mortally wounded princeps has yet to die."""
        return state.is_dead

    def milestones(self, state: Plight) -> Mapping[str, bool]:
        """Each step on the way to killing it."""
        reached = {"all its void shields are down": not state.shields} if self._start.shields else {}
        reached[f"its {self._part} Profile is Crippled"] = not state.hull_points
        if self._explosion in _MARKS:
            reached[_MARKS[self._explosion]] = state.is_marked
        return reached | {"the engine is killed": state.is_dead}

    def _wounded(self, state: Plight, wound: Wound, chance: float) -> Iterator[Turn[Plight]]:
        defence = self._defence(wound)
        for damage, share in defence.damage_chances(wound):
            strike = strike_of(wound, damage)
            counted = int(not strike.is_glancing)
            wasted = counted * max(0, damage - state.hull_points) if state.hull_points else 0
            yield Turn(state, chance * share * (1 - defence.unsaved), counted)
            for end, odds in self._struck(state, strike) if state.hull_points else self._critical(state, strike):
                yield Turn(end, chance * share * defence.unsaved * odds, counted, counted, wasted)

    def _struck(self, state: Plight, strike: Strike) -> _Ends:
        if not strike.is_glancing:
            yield state._replace(hull_points=max(0, state.hull_points - strike.damage)), 1.0
            return
        scars = sum(tables.damage_result(face, self._part, self._profile) is Result.ARMOUR_SCAR for face in FACES)
        yield state._replace(hull_points=state.hull_points - 1), scars / len(FACES)

    def _critical(self, state: Plight, strike: Strike) -> _Ends:
        throws = critical_throws(tables.critical_roll(strike, state.structural_damage))
        for result, ways in throws.items():
            chance = ways / throws.total()
            if result is Result.SECONDARY_EXPLOSIONS:
                yield from ((end, chance * share) for end, share in self._secondary(state))
            else:
                ends = {Result.REACTOR_FAILURE: _DEAD, Result.STRUCTURAL_DAMAGE: _weakened(state)}
                yield ends.get(result, state), chance

    def _secondary(self, state: Plight) -> _Ends:
        explosion = self._explosion
        if explodes_on := tables.EXPLODES_ON.get(explosion):
            explodes = sum(face >= explodes_on for face in FACES) / len(FACES)
            yield _DEAD, explodes
            yield _weakened(state) if explosion is Explosion.REACTOR_BREACH else state, 1 - explodes
        elif not state.is_marked:
            yield state._replace(is_marked=True), 1.0
        else:
            yield {Explosion.TITAN_FALL: _DEAD, Explosion.WEAPON_BREAK: _weakened(state)}.get(explosion, state), 1.0


def _is_marked(titan: Unit, part: Part) -> bool:
    """A Weapon Break is taken to strike an arm that is whole, if either is."""
    if part is Part.ARMS:
        return all(terms.broken(arm).on(titan) for arm in condition.ARMS.values())
    marks = {Part.HEAD: terms.MORTALLY_WOUNDED, Part.LEGS: terms.UNSTEADY}
    return marks.get(part, terms.broken(part)).on(titan)


def _weakened(state: Plight) -> Plight:
    return state._replace(structural_damage=min(_MOST_STRUCTURAL_DAMAGE, state.structural_damage + 1))
