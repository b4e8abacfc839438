"""The Victory Points that come of no marker: Secondary Objectives, Engine Kills and Strategic Objectives."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh3.audit import markers, missions
from wartable.rulesets.hh3.audit.titans import FATES
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.lists.roles import Role
from wartable.rulesets.hh3.missions.strategic_targets import STRATEGIC_OBJECTIVES, StrategicObjective
from wartable.rulesets.hh3.terms import ROUTED, Phase

_QUARRY = {
    missions.SLAY_THE_WARLORD: (Role.HIGH_COMMAND,),
    missions.GIANT_KILLER: (Role.LORD_OF_WAR, Role.WARLORD),
}


class Scoring(Check[Witness3e]):
    """Each score is worked out again, or for a kill or a Strategic Attack is kept within what it could be."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._terms = missions.terms_of(witness.setup)
        self._fallen: list[int] = []
        """The units destroyed in this turn."""
        self._engine_kills: list[tuple[int, int]] = []
        """Those that have yet to be scored, each as a player and their points."""
        self._uplinks: dict[int, StrategicObjective] = {}
        self._scored: Counter[tuple[int, str]] = Counter()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a score, and that none is missing."""
        seen = self.witness
        match event:
            case events.Destroyed():
                self._fallen.append(event.unit)
            case events.Slain(model=model) if seen.profiles[model].is_titan and not self._terms.is_core:
                self._fell(model, event.rule)
            case events.Rolled(purpose="uplink", faces=[1 | 2 | 3 | 4 | 5 | 6 as face]):
                self._uplinks[event.player] = STRATEGIC_OBJECTIVES[(face - 1) // 2]
            case events.Scored() if event.rule not in markers.RULES:
                if not self._is_due(event):
                    yield Fault(event.rule, f"player {event.player} scores {event.points}, and has not earned it")
                self._scored[event.player, event.rule] += event.points
            case events.PhaseEnded() if seen.phase == Phase.END:
                yield from self._end_the_turn()
            case events.Ended() if event.rule != missions.SUDDEN_DEATH:
                for player in filter(self._outlasts, seen.players):
                    is_paid = missions.LAST_MAN_STANDING in self._terms.prices
                    if is_paid and not self._scored[player, missions.LAST_MAN_STANDING]:
                        yield Fault(missions.LAST_MAN_STANDING, f"player {player} has earned it, and does not score it")

    def _end_the_turn(self) -> Iterator[Fault]:
        for player, points in self._engine_kills:
            yield Fault(missions.ENGINE_KILL, f"player {player} is due {points}, and does not score them")
        self._fallen, self._engine_kills = [], []
        for each in filter(lambda objective: objective.is_endless, STRATEGIC_OBJECTIVES):
            del self._scored[self.witness.player, each.name]

    def _fell(self, titan: int, rule: str) -> None:
        seen = self.witness
        points, owner = missions.FOR_A_TITAN[seen.profiles[titan].titan_class], seen.owner(seen.unit_of(titan))
        points = (points + 1) // 2 if rule in FATES and not FATES[rule].leaves_a_hulk else points
        self._engine_kills += [
            (it, points) for it in seen.players if seen.are_enemies(it, owner) and it != seen.defender
        ]

    def _is_due(self, score: events.Scored) -> bool:
        seen, player, had = self.witness, score.player, self._scored[score.player, score.rule]
        if score.rule == missions.ENGINE_KILL:
            if is_due := (player, score.points) in self._engine_kills:
                self._engine_kills.remove((player, score.points))
            return is_due
        if (objective := self._uplinks.get(player)) and objective.name == score.rule and not self._terms.is_core:
            has_fired = any(seen.is_titan(it) and seen.is_its_phase(it, Phase.SHOOTING) for it in score.units)
            is_a_step = score.points > 0 and not score.points % objective.points
            return has_fired and player == seen.player and is_a_step and had + score.points <= objective.earned(0)
        price = 0 if had or seen.phase != Phase.END else self._terms.prices.get(score.rule, 0)
        if score.rule == missions.LAST_MAN_STANDING:
            return score.points == price and seen.round == self._terms.battle_turns and self._outlasts(player)
        if score.rule == missions.SUDDEN_DEATH:
            return score.points == price and set(map(seen.owner, seen.units_present())) == {player}
        return 0 < score.points <= price and self._has_slain(player, score.rule)

    def _has_slain(self, player: int, rule: str) -> bool:
        seen = self.witness
        slain = [it for it in self._fallen if seen.are_enemies(player, seen.owner(it)) and not seen.is_building(it)]
        if rule == missions.FIRST_STRIKE:
            return bool(slain) and (seen.round, seen.player) == (1, player)
        return any(seen.muster.units[unit].role in _QUARRY[rule] for unit in slain)

    def _outlasts(self, player: int) -> bool:
        seen = self.witness
        units = [it for it in seen.units_present() if not (seen.has(it, ROUTED.name) or seen.is_building(it))]
        return 2 * sum(seen.are_enemies(player, seen.owner(unit)) for unit in units) < len(units)
