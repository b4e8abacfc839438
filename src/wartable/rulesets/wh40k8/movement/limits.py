"""The limits that every kind of move shares, and why a move breaks them."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import compress

from wartable.effects.conditions import holds
from wartable.engine.answers import Fault
from wartable.engine.moving import label, path_faults
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import COHERENCY, Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.rulesets.wh40k8.movement.terms import BLOCKS_FLIGHT, EASY_CLIMBS, INCHES_MOVED, Going, Pace, StepsOver
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.battlefield import Battlefield
from wartable.table.freedom import Freedom
from wartable.table.marching import March, Steps
from wartable.table.measure import TOLERANCE, Path, path_length

JUST_OVER = 2.4 * TOLERANCE
"""What a gap must have to spare, so as not to measure as within a distance."""
KEEP_AWAY = ENGAGEMENT_RANGE + JUST_OVER
COHERENCY_RULE = "Unit Coherency"
_CLIMBERS = Keyword.INFANTRY, Keyword.BEAST, "BEASTS", Keyword.SWARM, "SWARMS", Keyword.FLY
_GROUNDED = Keyword.VEHICLE, Keyword.MONSTER, "BIKER", "BIKE"
_HUNDREDTHS = 100


class Gait(Enum):
    """The kinds of move, by whom they may come near and what they pass over."""

    NORMAL = auto()
    FALL_BACK = auto()
    """It may pass within 1" of the enemy, and may not stop there."""
    CHARGE = auto()
    """It may near only its targets."""
    INTERVENTION = auto()
    PILE_IN = auto()
    """Or a consolidation."""


def march(
    battle: Battle40k,
    unit: Unit,
    allowances: Mapping[int, float] | float,
    gait: Gait = Gait.NORMAL,
    *,
    targets: Sequence[Unit] = (),
    avoiding: tuple[int, ...] = (),
) -> March:
    """A unit about to move. `avoiding` is terrain that it chooses to keep out of."""
    ground = ground_of(battle.table)
    in_movement_phase = gait in (Gait.NORMAL, Gait.FALL_BACK)
    nears_anyone = gait in (Gait.INTERVENTION, Gait.PILE_IN)
    soars = (in_movement_phase and all_are(battle, unit, Keyword.FLY)) or _all_may(battle, unit, Going.OVER_TERRAIN)
    walls = ground.walls_to_infantry if all_are(battle, unit, Keyword.INFANTRY) else ground.walls
    quarry = tuple(model for target in targets for model in target.models)
    uphill = () if nears_anyone else battle.field.measured(_on_hills, battle.setup.team(unit.player))
    overflown = tuple(it for it in ground.impassable if not BLOCKS_FLIGHT.about(it).on(battle.state)) if soars else ()
    freedom = Freedom(
        keep_away=0.0 if nears_anyone else KEEP_AWAY,
        may_touch=quarry,
        through=_passed_over(battle, unit, gait),
        closed=(*(piece for piece in ground.impassable if piece not in overflown), *avoiding),
        crossed=overflown,
        brushed=tuple(enemy_models(battle, unit.player)) if gait is Gait.FALL_BACK else (),
        walls=() if soars else walls,
        barred_floors=() if _climbs(battle, unit) else ground.upper_floors,
        slopes=ground.hilltops,
        rooted=tuple(model for model in uphill if model not in quarry),
        soars=soars,
        by_the_hull=True,
    )
    each = dict(allowances) if isinstance(allowances, Mapping) else dict.fromkeys(unit.models, float(allowances))
    each |= {model: min(each.get(model, 0.0), left) for model, left in _capped(battle, unit).items()}
    return March(battle.field, tuple(unit.models), each, freedom, COHERENCY)


def move_faults(battle: Battle40k, move: March, steps: Steps, *, rule: str) -> list[Fault]:
    """Why a move is too long, is blocked, or leaves the unit out of coherency. No move at all is legal."""
    if not steps:
        return []
    if faults := paths_refused(battle, move, steps, rule=rule):
        return faults
    if (groups := move.groups_after(steps)) > 1:
        return [Fault(COHERENCY_RULE, f"the unit would be in {groups} separate groups, and must end any move as one")]
    return []


def paths_refused(battle: Battle40k, move: March, steps: Steps, *, rule: str) -> list[Fault]:
    """Why some paths are too long or are blocked."""

    def objection(model: int, path: Path) -> Fault | None:
        caps = battle.in_force(model, Pace.MOST_IN_A_PHASE)
        if caps and move.length(model, path) > (left := _left_to(battle, model)) + TOLERANCE:
            return Fault(caps[0].rule, f'{label(battle, model)} may move only {left:g}" more in this phase')
        return None

    return path_faults(battle, move, steps, distance_rule=rule, objection=objection)


def make_move(
    battle: Battle40k, unit: Unit, move: March, steps: Steps, *, rule: str, target: Unit | None = None
) -> None:
    """Make a move that has been found legal. The allowance on record includes any climbing that was free."""
    capped = _capped(battle, unit)
    for model, path in steps:
        if model in capped:
            battle.tally(battle.models[model], INCHES_MOVED, round(move.length(model, path) * _HUNDREDTHS))
    free = max((path_length(path) - move.length(model, path) for model, path in steps), default=0.0)
    allowance = max(move.allowances.values()) + round(max(0.0, free), 3)
    battle.move(unit, steps, rule=rule, allowance=allowance, target=target)


def all_are(battle: Battle40k, unit: Unit, *keywords: str) -> bool:
    """Whether every model of a unit has one of some keywords."""
    return all(not battle.profiles[model].keywords.isdisjoint(keywords) for model in battle.kinds(unit))


def enemy_models(battle: Battle40k, player: int) -> list[int]:
    """The models on the table that belong to other teams."""
    return [model for enemy in battle.enemies_of(player) for model in enemy.models]


def _climbs(battle: Battle40k, unit: Unit) -> bool:
    if EASY_CLIMBS.on(battle.state):
        return all_are(battle, unit, Keyword.FLY) or not any(battle.has(unit, each) for each in _GROUNDED)
    return all_are(battle, unit, *_CLIMBERS)


def _all_may(battle: Battle40k, unit: Unit, going: Going) -> bool:
    return all(battle.allows(model, going) for model in battle.kinds(unit))


def _passed_over(battle: Battle40k, unit: Unit, gait: Gait) -> tuple[int, ...]:
    flies = gait is not Gait.PILE_IN and all_are(battle, unit, Keyword.FLY)
    if flies or _all_may(battle, unit, Going.OVER_MODELS):
        standing: list[int] = battle.field.standing().tolist()
        in_movement_phase = gait in (Gait.NORMAL, Gait.FALL_BACK)
        return tuple(model for model in standing if in_movement_phase or not battle.has(model, Keyword.BUILDING))
    return (*_aircraft(battle, unit), *(_stepped_over(battle, unit) if gait is Gait.FALL_BACK else ()))


def _aircraft(battle: Battle40k, unit: Unit) -> tuple[int, ...]:
    """The enemy's, wherever they are."""
    derived = battle.derived[unit.id]
    if "enemy aircraft" not in derived:
        aircraft = (model for model, profile in enumerate(battle.profiles) if Keyword.AIRCRAFT in profile.keywords)
        derived["enemy aircraft"] = tuple(it for it in aircraft if battle.are_enemies(unit.player, battle.owner(it)))
    found: tuple[int, ...] = derived["enemy aircraft"]
    return found


def _on_hills(field: Battlefield, team: int) -> list[int]:
    """The enemies on hills. A path across a hill is drawn at the table's level, and must not pass under them."""
    aloft = [model for model, at in enumerate(field.positions) if at and at.z and field.bodies[model].team != team]
    return list(compress(aloft, map(any, field.in_terrain(aloft, ground_of(field.table).hills)))) if aloft else []


def _stepped_over(battle: Battle40k, unit: Unit) -> Iterator[int]:
    for each in battle.in_force(unit.models[0], StepsOver.at):
        assert isinstance(each.effect, StepsOver)
        for model in enemy_models(battle, unit.player):
            if holds(each.effect.whom, battle.profiles[model].as_bearer.__contains__):
                yield model


def _capped(battle: Battle40k, unit: Unit) -> dict[int, float]:
    """The models whose moves in a phase are capped, with the inches that each has left."""
    models = unit.models if battle.concerned(unit, Pace.MOST_IN_A_PHASE) else ()
    return {model: _left_to(battle, model) for model in models if battle.in_force(model, Pace.MOST_IN_A_PHASE)}


def _left_to(battle: Battle40k, model: int) -> float:
    spent = (INCHES_MOVED.of(battle.models[model]) or 0) / _HUNDREDTHS
    return max(0.0, battle.value(model, Pace.MOST_IN_A_PHASE, 0) - spent)
