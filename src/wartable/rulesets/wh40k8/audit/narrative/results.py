"""Who may use a mission's Stratagems, and who wins Meat Grinder and Blitz."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.crucible.break_through import BreakThrough, EachTimeDestroyed
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.victory import Survival


class MissionStratagems(Check[Witness40k]):
    """Each is used only by its side, and for no less than its cost."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a payment."""
        seen = self.witness
        if isinstance(event, events.Spent):
            named = [each for each in seen.mission.parts(MissionStratagem) if each.stratagem.name == event.rule]
            own = [each for each in named if each.side is None or seen.sides.get(each.side) == event.player]
            if named and not any(event.points >= each.stratagem.cost for each in own):
                yield Fault(event.rule, f"player {event.player} cannot use it for {event.points} CP")


class LastStand(Check[Witness40k]):
    """The side that must survive wins exactly if it has a model on the table."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the outcome."""
        seen = self.witness
        if isinstance(event, events.Ended) and event.rule == "Survival":
            player = seen.sides.get(seen.mission.parts(Survival)[0].who)
            survives = any(seen.owner(unit) == player for unit in seen.units_on_table())
            if player is not None and survives != (player in event.outcome.winners):
                yield Fault(event.rule, "the result is not the one that the models on the table give")


class Breaches(Check[Witness40k]):
    """Each unit scores for the best line that it ends in, and each unit destroyed gives a point away."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._scored = Counter[tuple[int, str]]()
        self._lost = Counter[int]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the final score."""
        seen = self.witness
        match event:
            case events.Scored():
                self._scored[event.player, event.rule] += event.points
            case events.Destroyed():
                self._lost[seen.owner(event.unit)] += 1
            case events.Ended(rule="Victory Conditions"):
                for part in seen.mission.parts(BreakThrough):
                    player = seen.sides[part.who]
                    least, most = (self._reached(part, player, leeway) for leeway in (-SLACK, SLACK))
                    if not least <= self._scored[player, part.name] <= most:
                        yield Fault(part.name, f"player {player} should score {least} for it")
                for toll in seen.mission.parts(EachTimeDestroyed):
                    due = self._lost[seen.sides[toll.who.opposite]]
                    if self._scored[seen.sides[toll.who], toll.name] != due:
                        yield Fault(toll.name, f"player {seen.sides[toll.who]} should score {due} for it")

    def _reached(self, part: BreakThrough, player: int, leeway: float) -> int:
        seen, worths = self.witness, dict(part.zones)
        grounds = [(area(zone.outline).buffer(leeway), worths.get(zone.name, 0)) for zone in seen.zones]
        return sum(
            max(
                points * seen.base(model).is_inside(ground)
                for model in seen.standing(unit)
                for ground, points in grounds
            )
            for unit in seen.units_on_table()
            if seen.owner(unit) == player
        )
