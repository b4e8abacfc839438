"""Every Victory point, worked out again from where the models stood."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.engine.interventions import UMPIRE
from wartable.rulesets.hh2.audit.fortifications import walls_held
from wartable.rulesets.hh2.audit.missions import primary_of
from wartable.rulesets.hh2.audit.names import REMEMBRANCER_CORPS, RETINUE, WALL
from wartable.rulesets.hh2.audit.own import plan_of
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import FALLING_BACK, Act, Phase
from wartable.table.measure import within

CONTROL = "Controlling Objective Markers"
WARLORD, RANKS, LAST_MAN = "Slay the Warlord", "Break Their Ranks", "Last Man Standing"
GIANT_KILLER = "Giant Killer"
KILLS = "Units Destroyed"
_SECONDARY = WARLORD, RANKS, LAST_MAN, GIANT_KILLER
_GIANTS = frozenset({"Super-heavy", "Knight", "Titan", "Lumbering"})
_REACH = 3.0
_PRIZED_ROLES = ("hq", "elite", "elites")


class Scoring(Check[HeresyWitness]):
    """What is due is worked out as a turn's last phase ends, and must have been scored before the next begins."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._primary = primary_of(witness.setup)
        plan = plan_of(witness.setup)
        scored = [part.kind for part in plan.scoring] if plan else _SECONDARY
        self._not_scored = {*_SECONDARY, KILLS}.difference(scored)
        self._kills_counted = Counter[int]()
        self._warlords = dict(witness.warlords)
        self._giant_killers: set[int] = set()
        self._parties: dict[int, tuple[int, ...]] = {}
        """The units that must all be lost for one to count: a Retinue with its leader, and none for a specialist."""
        self._destroyed: list[int] = []
        self._holdings: set[frozenset[int]] = {frozenset()}
        """Each set of markers that the active player could name as controlled."""
        self._due: dict[tuple[int, str], int] = {}
        self._scored: list[events.Scored] = []

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a turn's scoring once it is over."""
        seen = self.witness
        match event:
            case events.Destroyed():
                self._destroyed.append(event.unit)
            case events.Joined():
                self._join(event)
            case events.PhaseEnded() if seen.phase == Phase.ASSAULT:
                self._end_turn()
            case events.MarkersHeld():
                if {marker for marker, player in event.holders if player == seen.player} not in self._holdings:
                    yield Fault(CONTROL, "the markers said to be held are not those that the models control")
            case events.Scored() if event.rule not in (UMPIRE, REMEMBRANCER_CORPS):
                self._scored.append(event)
            case events.PhaseBegan() | events.RoundBegan():
                yield from self._settle()
            case events.Ended():
                self._end_battle()
                self._due |= {(player, WALL): walls for player, walls in walls_held(seen).items()}
                yield from self._settle()
                if event.outcome.verdict != (verdict := _verdict(seen.vp)):
                    yield Fault(event.rule, f"the score makes it a {verdict}")

    def _join(self, event: events.Joined) -> None:
        if event.rule == RETINUE:
            party = (*self._parties.get(event.unit, (event.unit,)), event.target)
            self._parties |= dict.fromkeys(party, party)
        elif any(map(self.witness.is_specialist, self.witness.living[event.unit])):
            self._parties[event.unit] = ()

    def _settle(self) -> Iterator[Fault]:
        claim = next((each for each in self._scored if each.rule == self._primary.name), None)
        if claim:
            self._scored.remove(claim)
        yield from self._judge_primary(claim or events.Scored(self.witness.player, 0))
        self._due = {(player, rule): due for (player, rule), due in self._due.items() if rule not in self._not_scored}
        for each in self._scored:
            if each.points != (due := self._due.pop((each.player, each.rule), 0)):
                yield Fault(each.rule, f"player {each.player} scores {each.points}, and is due {due}")
        for (player, rule), due in self._due.items():
            yield Fault(rule, f"player {player} is due {due}, and does not score")
        self._holdings, self._due, self._scored = {frozenset()}, {}, []

    def _judge_primary(self, claim: events.Scored) -> Iterator[Fault]:
        seen, primary, markers = self.witness, self._primary, frozenset(claim.markers)
        are_held = any(markers <= held if primary.captures else markers == held for held in self._holdings)
        due = primary.points(len(markers), max(1, seen.round))
        if claim.player != seen.player or not are_held:
            yield Fault(primary.name, f"the markers scored are not those that player {seen.player} controls")
        elif claim.points != due or (primary.captures and due < len(markers)):
            yield Fault(
                primary.name, f"player {claim.player} scores {claim.points} for {len(markers)}, and is due {due}"
            )

    def _end_turn(self) -> None:
        seen = self.witness
        claims = {marker: self._claims(point) for marker, point in seen.markers.items()}
        for unit in {unit for units in claims.values() for unit in units}:
            reached = [marker for marker, units in claims.items() if unit in units]
            is_sure = any(claims[marker][unit] for marker in reached)
            holdings = {held | {marker} for held in self._holdings for marker in reached}
            self._holdings = holdings if is_sure else holdings | self._holdings
        self._note_what_else_is_due()

    def _note_what_else_is_due(self) -> None:
        seen = self.witness
        if seen.round == 1 and (broken := self._broken()):
            is_prized = any(seen.muster.units[unit].role.casefold() in _PRIZED_ROLES for unit in broken)
            self._due[seen.player, RANKS] = 1 + is_prized
        self._destroyed = []
        if KILLS not in self._not_scored:
            self._count_kills()
        self._mourn([player for player, model in self._warlords.items() if model in seen.slain])
        giants = (model for model in seen.slain if not _GIANTS.isdisjoint(seen.profiles[model].sub_types))
        for player in {1 - seen.owner(seen.own_unit(model)) for model in giants} - self._giant_killers:
            self._giant_killers.add(player)
            self._due[player, GIANT_KILLER] = 2

    def _count_kills(self) -> None:
        kills = Counter({player: self._kills(player) for player in self.witness.players})
        self._due |= {(player, KILLS): new for player, new in (kills - self._kills_counted).items()}
        self._kills_counted |= kills

    def _kills(self, player: int) -> int:
        """How many enemy units have no model left. A Retinue is one with its leader."""
        seen = self.witness
        surviving = {seen.own_unit(model) for models in seen.living for model in models}
        enemies = (unit for unit, card in enumerate(seen.muster.units) if card.player != player and not card.neutral)
        parties = {self._parties.get(unit, (unit,)) for unit in enemies if not seen.is_fortification(unit)}
        return sum(bool(party) and surviving.isdisjoint(party) for party in parties)

    def _broken(self) -> list[int]:
        """The enemy units that count as destroyed in this turn."""
        seen = self.witness
        surviving = {seen.own_unit(model) for models in seen.living for model in models}
        enemies = (unit for unit in self._destroyed if seen.owner(unit) != seen.player)
        parties = (self._parties.get(unit, (unit,)) for unit in enemies if not seen.is_fortification(unit))
        return [unit for party in parties if surviving.isdisjoint(party) for unit in party]

    def _claims(self, point: tuple[float, float]) -> dict[int, bool]:
        """The active player's units that might control a marker, each with whether it surely does."""
        seen = self.witness
        near = [unit for unit in seen.units_on_table() if within(seen.distance_to(point, unit), _REACH)]
        near += seen.passengers(*(model for unit in near if seen.is_fortification(unit) for model in seen.living[unit]))
        able = {unit: not seen.is_in_doubt(unit, Act.SCORE) for unit in near if not seen.forbids(unit, Act.SCORE)}
        denials = [is_sure for unit, is_sure in able.items() if seen.owner(unit) != seen.player]
        own = (unit for unit in able if seen.owner(unit) == seen.player and seen.allows(unit, Act.SCORE))
        return {} if any(denials) else {unit: able[unit] and not denials for unit in own}

    def _end_battle(self) -> None:
        seen, present = self.witness, self.witness.units_present()
        standing = [unit for unit in present if not seen.has(unit, FALLING_BACK.name)]
        self._mourn([player for player, model in self._warlords.items() if seen.unit_of(model) not in standing])
        for player in seen.players:
            own = sum(seen.owner(unit) == player for unit in standing)
            if own > (enemy := len(standing) - own):
                self._due[player, LAST_MAN] = 1 + (own >= 2 * enemy)
            if set(map(seen.owner, present)) == {player}:
                self._due[player, "Sudden Death"] = 1

    def _mourn(self, players: list[int]) -> None:
        """These players have lost their Warlords."""
        for player in players:
            is_primarch = self.witness.profiles[self._warlords.pop(player)].unit_type == "Primarch"
            self._due[1 - player, WARLORD] = 1 + is_primarch


def _verdict(vp: list[int]) -> str:
    if min(vp) == max(vp):
        return "tactical draw"
    return "crushing victory" if max(vp) >= 2 * min(vp) else "victory"
