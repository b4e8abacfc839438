"""Who holds each Objective zone, worked out again from where the models stood."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area
from wartable.engine.missions.own.offers import stretched
from wartable.rulesets.hh2.audit.mortalis.briefs import OBJECTIVE_ZONE, MortalisCheck
from wartable.rulesets.hh2.audit.mortalis.ground import scores
from wartable.rulesets.hh2.audit.own import plan_of
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.table.measure import Outline


class ObjectiveZones(MortalisCheck):
    """As a Game Turn ends, each player scores for the zones that they surely hold, and for none that they cannot."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        plan, table = plan_of(witness.setup), witness.setup.table
        zones = [part.values for part in plan.scoring if part.kind == OBJECTIVE_ZONE] if plan else []
        self._zones = [(stretched(table, *zone["outline"]), zone["points"]) for zone in zones]
        self._scored = Counter[int]()

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Game Turn's scoring once it is over."""
        match event:
            case events.Scored() if event.rule == OBJECTIVE_ZONE:
                self._scored[event.player] += event.points
            case events.RoundBegan() | events.Ended() if self.witness.round:
                for player in self.witness.players:
                    least, most = self._due(player, surely=True), self._due(player, surely=False)
                    if not least <= (scored := self._scored.pop(player, 0)) <= most:
                        yield Fault(OBJECTIVE_ZONE, f"player {player} scores {scored}, and is due {most}")

    def _due(self, player: int, *, surely: bool) -> int:
        return sum(
            points
            for zone, points in self._zones
            if any(map(all, self._inside(player, zone, surely=surely)))
            and not any(map(any, self._inside(1 - player, zone, surely=not surely)))
        )

    def _inside(self, player: int, zone: Outline, *, surely: bool) -> Iterator[list[bool]]:
        """For each Scoring unit of a player's, which models are wholly in a zone: beyond doubt, or perhaps."""
        seen, ground = self.witness, area(zone).buffer(-3 * SLACK if surely else 3 * SLACK)
        for unit in seen.units_on_table():
            if seen.owner(unit) == player and scores(seen, unit) in ((True,) if surely else (True, None)):
                yield [seen.base(model).is_inside(ground) for model in seen.standing(unit)]
