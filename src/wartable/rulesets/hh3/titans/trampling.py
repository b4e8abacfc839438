"""What befalls the troops and tanks that a Titan steps on or over."""

from wartable.dice import Dice
from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.narration.lines import counted
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.checks import check
from wartable.rulesets.hh3.facings import facing_towards
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import STUNNED, Fact
from wartable.rulesets.hh3.titans.footfall import clear_the_ground, covered, crossed, ground_under
from wartable.table.measure import Outline, Path, Point, Position

RULE = "Trampling"
FOOTFALL = Blow(10, 2, 4)
HITS_IF_SLOW = Dice.parse("D3+1")
_IN_THE_WAY = Note("was in the way of Titan", Lasts.PHASE)
_THOUSANDTHS = 1000
_NO_COVER = frozenset({Fact.MELEE})


def trample_soon(battle: Battle3e, titan: Unit, path: Path) -> None:
    """Those in the way of a move that has just been made are trampled, once they have had their chance to react."""
    if in_the_way := crossed(battle, titan, path):
        for unit in in_the_way:
            battle.note(unit, _IN_THE_WAY.about(titan.id))
        battle.schedule(trample(titan.id, *(round(number * _THOUSANDTHS) for position in path for number in position)))


@activation("hh3: trample", continues=True)
def trample(battle: Battle3e, mover: int, *thousandths: int) -> Procedure[None]:
    """Resolve a Titan's move for each unit that is still in its way. The numbers are the positions of its path."""
    titan, numbers, each = battle.units[mover], [it / _THOUSANDTHS for it in thousandths], len(Position._fields)
    path = tuple(Position(*numbers[first : first + each]) for first in range(0, len(numbers), each))
    if not battle.on_table(titan):
        return
    feet = ground_under(battle.profiles[titan.models[0]].footprint, path[-1])
    for unit in crossed(battle, titan, path):
        if not (battle.on_table(unit) and _IN_THE_WAY.about(titan.id).on(unit)):
            continue
        if underfoot := covered(battle, feet, unit):
            yield from _step_on(battle, titan, unit, underfoot, feet)
        else:
            yield from _step_over(battle, titan, unit, path[0].point)


def aim_from(battle: Battle3e, unit: Unit, point: Point, models: tuple[int, ...] = ()) -> Aim:
    """Where a hit that comes from a point falls: on a Vehicle, the facing towards it."""
    if battle.is_vehicle(unit) and not battle.is_titan(unit):
        return Aim(unit.id, facing_towards(battle, unit.models[0], point))
    return Aim(unit.id, models=models)


def _step_on(battle: Battle3e, titan: Unit, unit: Unit, underfoot: list[int], feet: Outline) -> Procedure[None]:
    battle.tell(
        Noted(f"has {counted(len(underfoot), 'model')} under the feet of {battle.name(titan)}", unit.id, rule=RULE)
    )
    for model in underfoot:
        if not (yield from _keeps_cool(battle, unit, [model])):
            aim = Aim(unit.id, models=(model,))
            yield from inflict(battle, aim, FOOTFALL, 1, rule=RULE, by=titan, facts=_NO_COVER)
    yield from remove_casualties(battle, unit)
    yield from clear_the_ground(battle, unit, feet, rule=RULE)


def _step_over(battle: Battle3e, titan: Unit, unit: Unit, start: Point) -> Procedure[None]:
    battle.tell(Noted(f"is in the path of {battle.name(titan)}", unit.id, rule=RULE))
    hits = 1
    if not (yield from _keeps_cool(battle, unit, None)):
        afflict(battle, unit, STUNNED, rule=RULE)
        hits = yield from roll(battle, titan, HITS_IF_SLOW, "hits", rule=RULE)
    yield from inflict(battle, aim_from(battle, unit, start), FOOTFALL, hits, rule=RULE, by=titan, facts=_NO_COVER)
    yield from remove_casualties(battle, unit)


def _keeps_cool(battle: Battle3e, unit: Unit, models: list[int] | None) -> Procedure[bool]:
    """The Cool Check of some models, or of a whole unit. It fails for those that have no Cool or cannot move."""
    if not all(battle.stat(model, stat) for model in models or battle.kinds(unit) for stat in (Stat.CL, Stat.M)):
        return False
    facts = frozenset(() if models else (Fact.AVOIDING_A_STATUS, STUNNED.name))
    return (yield from check(battle, unit, Stat.CL, why=RULE, facts=facts, models=models)).passed
