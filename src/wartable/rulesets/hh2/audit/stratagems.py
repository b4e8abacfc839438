"""The core Campaign Stratagems: that only a player who declared one gains by it, and no more than it gives."""

from collections import Counter
from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds
from wartable.engine.audit.witness import Check
from wartable.engine.interventions import UMPIRE
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import PINNED

_MARCH, _REMEMBERED_ON = 6, 4
_SHARPEST_CORNER = 100
"""How many times further than its edge a corner of a zone may move."""


class Groundwork(Check[HeresyWitness]):
    """The Perfect Ground, Forced March and The First Cut, which are used before any unit is deployed."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._marched: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a change to the terrain, to a zone or to the order of play."""
        seen = self.witness
        match event:
            case events.TerrainAdded() | events.TerrainAltered() | events.TerrainRemoved():
                is_due = seen.declarers(names.PERFECT_GROUND) and not seen.zones
                if event.rule == names.PERFECT_GROUND and not is_due:
                    yield Fault(event.rule, "no player may lay the terrain now")
            case events.ZoneExtended():
                if bar := self._bar_to_marching(event):
                    yield Fault(names.FORCED_MARCH, bar)
                self._marched.add(event.player)
            case events.Noted(rule=names.FIRST_CUT, player=int()):
                if not seen.declarers(names.FIRST_CUT) or seen.positions:
                    yield Fault(event.rule, "no player may say who is first now")
            case events.Rolled(rule="Seize the Initiative" | "First Strike") if seen.declarers(names.FIRST_CUT):
                yield Fault(names.FIRST_CUT, "dice are rolled for the first turn")
            case events.PhaseBegan(round=1) if seen.phase == "deployment" and seen.declarers(names.FIRST_CUT):
                if event.player != seen.goes_first:
                    yield Fault(names.FIRST_CUT, f"player {event.player} was not chosen to take the first turn")

    def _bar_to_marching(self, event: events.ZoneExtended) -> str:
        seen, table, zones = self.witness, self.witness.setup.table, dict(enumerate(self.witness.zones))
        if event.player not in seen.declarers(names.FORCED_MARCH) or event.player in self._marched or seen.positions:
            return f"player {event.player} may not extend a zone now"
        enemies = [zone for player, zone in seen.claims.items() if player != event.player]
        if event.player not in seen.claims or event.zone in enemies or event.zone not in zones:
            return "the zone is not the player's own"
        before, after = area(zones.pop(event.zone).outline), area(event.outline).buffer(0)
        reach = before.buffer(_MARCH, join_style="mitre", mitre_limit=_SHARPEST_CORNER)
        free = (reach & shapely.box(0, 0, table.width, table.depth)).difference(
            shapely.union_all([area(zone.outline) for zone in zones.values()])
        )
        is_fair = after.buffer(SLACK).covers(before) and free.buffer(SLACK).covers(after)
        return "" if is_fair else f'the zone must only grow, by {_MARCH}" at most, and into free ground'


class Zeal(Check[HeresyWitness]):
    """A unit with Renewed Zeal is not Pinned, and moves only towards an enemy. `EarnedMoves` judges how far."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a unit's being Pinned, or its move."""
        seen = self.witness
        match event:
            case events.StatusChanged(status=PINNED.name, on=True, unit=int(unit)):
                if seen.has_stratagem(unit, names.RENEWED_ZEAL):
                    yield Fault(names.RENEWED_ZEAL, f"{seen.name(unit)} is Pinned")
            case events.Moved(rule=names.RENEWED_ZEAL, unit=unit, target=target):
                own, enemy = seen.standing(unit), seen.standing(target) if target is not None else []
                backs_away = exceeds(seen.distance(own, enemy, seen.after(event)), seen.distance(own, enemy) + 1)
                if target is None or not seen.are_foes(unit, target) or backs_away:
                    yield Fault(event.rule, f"{seen.name(unit)} does not move towards an enemy")


class Remembrance(Check[HeresyWitness]):
    """Remembrancer Corps rolls one die for each point, and scores one for each 4+."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._players = witness.declarers(names.REMEMBRANCER_CORPS)
        self._to_roll, self._to_score = Counter[int](), Counter[int]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """The dice and the points must tally before the battle goes on."""
        match event:
            case events.Scored(rule=names.REMEMBRANCER_CORPS):
                self._to_score[event.player] -= event.points
            case events.Scored() if event.player in self._players and event.rule != UMPIRE:
                self._to_roll[event.player] += max(0, event.points)
            case events.Rolled(rule=names.REMEMBRANCER_CORPS):
                self._to_roll[event.player] -= len(event.faces)
                self._to_score[event.player] += sum(face >= _REMEMBERED_ON for face in event.faces)
            case events.PhaseBegan() | events.Ended():
                for player in self.witness.players:
                    if self._to_roll.pop(player, 0) | self._to_score.pop(player, 0):
                        yield Fault(
                            names.REMEMBRANCER_CORPS, f"the dice and the points of player {player} do not tally"
                        )


STRATAGEM_CHECKS = Groundwork, Zeal, Remembrance
