"""A marker that is picked up and carried."""

from wartable.engine import events
from wartable.engine.marks import Status
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.markers import put_marker
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.state import Lasts, Marker, Model
from wartable.engine.turns import end_battle
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.control import ground_level
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.presence import WELL_INSIDE, army, way_in
from wartable.rulesets.wh40k8.missions.terms import RELIC_BEARER
from wartable.rulesets.wh40k8.missions.victory import A_WIN, MAJOR, MINOR, award, nearness
from wartable.table.measure import within

RULE = "The Relic"
CARRYING = Status("Carrying the Relic", Lasts.BATTLE, shown=True)
CONTACT = 0.8
"""From the centre of a 40mm marker to its edge."""


class CarryTheRelic(MissionRule):
    """An INFANTRY model that moves into contact with the Relic carries it until it is slain or flees."""

    def after_phase(self, battle: Battle40k, phase: str) -> None:  # noqa: ARG002
        """The Relic follows its bearer and is dropped where he falls. If it is then free, it may be picked up."""
        if (bearer := RELIC_BEARER.of(battle.state)) is not None:
            _follow(battle, battle.models[bearer])
        if not RELIC_BEARER.on(battle.state) and (finder := _finder(battle, bearer)) is not None:
            battle.note(battle.state, RELIC_BEARER, finder)
            battle.give(battle.models[finder], CARRYING, rule=RULE)
            _follow(battle, battle.models[finder])


class HoldTheRelic(Scoring[Battle40k]):
    """Carrying the Relic at the end is a major victory. If nobody is, the nearest model wins a minor one."""

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        if (bearer := RELIC_BEARER.of(battle.state)) is None:
            award(battle, nearness(battle, _relic(battle).point), MINOR, rule=RULE)
        else:
            end_battle(battle, (battle.owner(bearer),), MAJOR, rule=RULE)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """INFANTRY should pick it up and take it home, and all should hunt an enemy who has it."""
        if not battle.state.markers:
            return []
        point, bearer = _relic(battle).point, RELIC_BEARER.of(battle.state)
        near_it = Prize(A_WIN / 2, point, 2 * CONTACT, at_the_end=True)
        if bearer is None:
            infantry = tuple(unit.id for unit in army(battle, player) if battle.has(unit, Keyword.INFANTRY))
            return [Prize(A_WIN / 4, point, CONTACT, contest=Contest.NONE, only=infantry), near_it]
        unit = battle.unit_of(bearer)
        if battle.are_enemies(player, unit.player):
            return [Prize(A_WIN, unit=unit.id), near_it]
        home = way_in(battle, own_zone(battle, player))
        return [Prize(A_WIN / 4, home, WELL_INSIDE, contest=Contest.NONE, only=(unit.id,)), near_it]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each of those pays once."""
        return stakes_in(self.prizes(battle, player), pays_once=True)


def _relic(battle: Battle40k) -> Marker:
    return battle.state.markers[0]


def _follow(battle: Battle40k, bearer: Model) -> None:
    """A bearer from whom the umpire has taken the Relic has left it where it last was."""
    relic, place = _relic(battle), bearer.position or bearer.fell_at
    if CARRYING.on(bearer) and place and place.point != relic.point:
        put_marker(battle, relic.id, place.point, rule=RULE)
    if bearer.slain or not CARRYING.on(bearer):
        del battle.state.notes[RELIC_BEARER.name]
        bearer.statuses.pop(CARRYING.name, None)
        battle.tell(events.Noted("drops the Relic", bearer.unit, rule=RULE))


def _finder(battle: Battle40k, dropped_by: int | None) -> int | None:
    """The first INFANTRY model to end a move in contact with the Relic in this phase, since it was last dropped."""
    moves: list[events.Moved] = []
    for event in reversed(battle.events):
        if isinstance(event, events.PhaseBegan) or (isinstance(event, events.Slain) and event.model == dropped_by):
            break
        if isinstance(event, events.Moved):
            moves.insert(0, event)
    steps = (step for move in moves for step in move.steps)
    able = (step for step in steps if battle.models[step.model].position and battle.has(step.model, Keyword.INFANTRY))
    point, field = _relic(battle).point, battle.field.copy()
    for model, path in able:
        field.place(model, path[-1])
        if within(field.distances_to(point, ground_level(battle.setup.table, point), [model])[0], CONTACT):
            return model
    return None
