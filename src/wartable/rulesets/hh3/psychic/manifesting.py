"""Who may manifest a power and on whom, and the Checks of a Blessing and of a Curse."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import Checked, chance_to_pass, check, nerve
from wartable.rulesets.hh3.facts import table_fact
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.psychic import terms
from wartable.rulesets.hh3.psychic.perils import perils_of
from wartable.rulesets.hh3.reactions.allotment import Reaction, choose_a_reaction, may_react, reactions_left
from wartable.rulesets.hh3.sight import seen
from wartable.rulesets.hh3.terms import Act
from wartable.table.measure import within

CURSES_COST = 0.25
"""An estimate of what a Curse costs its target, as a share of its points."""
MANIFESTED = Note("has used a psychic power", Lasts.TURN)
FOCUS = Note("the Focus of", Lasts.BATTLE)
"""On a unit, about a status: the model that it depends on."""
_MANIFESTING = frozenset({terms.MANIFESTING})


def foci(battle: Battle3e, unit: Unit, power: str) -> list[int]:
    """The models of a unit that could be the Focus of a power now, the strongest first."""
    if not battle.on_table(unit) or MANIFESTED.on(unit) or battle.forbids(unit, Act.SUFFER_PSYCHIC_POWERS):
        return []
    able = [
        model for model in battle.concerned(unit, terms.wielding(power)) if battle.allows(model, terms.wielding(power))
    ]
    return sorted(able, key=lambda model: -battle.stat(model, Stat.WP, _MANIFESTING))


def reaches(battle: Battle3e, focus: int, target: Unit) -> bool:
    """Whether a unit can be the target of a Focus: its own, or one that it sees within reach."""
    if not battle.on_table(target) or battle.forbids(target, Act.SUFFER_PSYCHIC_POWERS):
        return False
    if focus in target.models:
        return True
    return within(battle.gap([focus], target.models), terms.REACH) and bool(seen(battle, [focus], target.models).any())


def chance_to_manifest(battle: Battle3e, focus: int) -> float:
    """The probability that a Blessing works."""
    return chance_to_pass(nerve(battle, battle.unit_of(focus), Stat.WP, _MANIFESTING, [focus]).value)


def chance_to_curse(battle: Battle3e, target: Unit) -> float:
    """The probability that a unit fails to resist."""
    return 1 - chance_to_pass(nerve(battle, target, Stat.WP).value)


def manifest(battle: Battle3e, focus: int, power: str) -> Procedure[Checked]:
    """Make a Manifestation Check. Its Perils are left to the caller."""
    unit = battle.unit_of(focus)
    battle.note(unit, MANIFESTED)
    return check(battle, unit, Stat.WP, why=f"to manifest {power}", facts=_MANIFESTING, models=[focus])


def bless(battle: Battle3e, focus: int, target: Unit, status: Status) -> Procedure[None]:
    """A Blessing gives its status if the Focus passes a Check."""
    checked = yield from manifest(battle, focus, status.name)
    if checked.passed:
        sustain(battle, focus, target, status)
    yield from perils_of(battle, battle.unit_of(focus), checked)


def curse(battle: Battle3e, focus: int, target: Unit, power: str) -> Procedure[bool]:
    """Whether a Curse takes hold: its target must fail a Check, and no Psyker nullify it."""
    unit = battle.unit_of(focus)
    battle.note(unit, MANIFESTED)
    battle.tell(Noted(f"curses {battle.name(target)}", unit.id, rule=power))
    resisted = yield from check(battle, target, Stat.WP, why=f"to resist {power}")
    holds = not (resisted.passed or (yield from _nullified(battle, focus, target, power)))
    yield from perils_of(battle, unit, resisted)
    return holds


def sustain(battle: Battle3e, focus: int, target: Unit, status: Status) -> None:
    """Give a unit the status of a power, whose effects last only while its Focus is in play."""
    battle.note(target, FOCUS.about(status.name), focus)
    battle.give(target, status, rule=status.name)


def _nullified(battle: Battle3e, caster: int, target: Unit, power: str) -> Procedure[bool]:
    enemy = battle.unit_of(caster)
    psykers = _nullifiers(battle, caster, target) if reactions_left(battle, target.player) else ()
    offered = [_nullify(battle, psyker, caster, target) for psyker in psykers]
    reaction = yield from choose_a_reaction(battle, target.player, enemy, offered)
    if reaction is None or (psyker := reaction.option.model) is None:
        return False
    unit, why, edge = battle.unit_of(psyker), f"to nullify {power}", _edge(battle, psyker, caster)
    if passed := (yield from check(battle, unit, Stat.WP, why=why, modifier=edge, models=[psyker])).passed:
        battle.tell(NotApplied(f"{battle.name(unit)} nullifies it", enemy.id, rule=power))
    return passed


def _nullifiers(battle: Battle3e, caster: int, target: Unit) -> Iterator[int]:
    """In each unit that could react, the strongest Psyker that sees the caster or the target."""
    for unit in battle.units_of(target.player):
        if (able := foci(battle, unit, terms.NULLIFY)) and may_react(battle, unit, battle.unit_of(caster)):
            seeing = [each for each in able if unit is target or seen(battle, [each], [caster, *target.models]).any()]
            yield from seeing[:1]


def _edge(battle: Battle3e, psyker: int, caster: int) -> int:
    return battle.stat(psyker, Stat.WP) - battle.stat(caster, Stat.WP)


def _nullify(battle: Battle3e, psyker: int, caster: int, target: Unit) -> Reaction:
    def forecast() -> Forecast:
        chance = chance_to_pass(battle.stat(psyker, Stat.WP) + _edge(battle, psyker, caster))
        return Forecast(suffered=-chance * CURSES_COST * battle.datasheets[target.id].points)

    unit, enemy = battle.unit_of(psyker), battle.unit_of(caster)
    label = f"{terms.NULLIFY} with {battle.name(unit)}"
    return Reaction(terms.NULLIFY, Option(label, Intent.PROTECT, unit.id, enemy.id, psyker, forecast=forecast))


def _has_lapsed(status: Status, battle: Battle3e, model: int) -> bool:
    focus = FOCUS.about(status.name).of(battle.unit_of(model))
    return focus is not None and battle.models[focus].position is None


for _status in terms.SUSTAINED:
    table_fact(terms.lapsed(_status))(partial(_has_lapsed, _status))
