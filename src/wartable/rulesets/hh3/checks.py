"""Checks against Leadership, Cool, Willpower and Intelligence, and Tests against the other characteristics."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from wartable.effects.attack import FACES
from wartable.effects.vocabulary import Modify
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Tested
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.heresy.charts import is_passed
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Act, Quantity, checking

NAMES = {Stat.LD: "Leadership", Stat.CL: "Cool", Stat.WP: "Willpower", Stat.IN: "Intelligence"}
KEPT = 2


class Checked(NamedTuple):
    """How a Check went. It has no dice if it failed automatically."""

    passed: bool
    faces: tuple[int, ...] = ()

    @property
    def is_double(self) -> bool:
        """Whether the two dice that count are alike."""
        return len(set(self.faces)) == 1


class Nerve(NamedTuple):
    """What a Check is made against, and the rules that changed it."""

    value: int
    because: tuple[str, ...] = ()


def nerve(
    battle: Battle3e, unit: Unit, stat: Stat, facts: Facts = NO_FACTS, models: Sequence[int] | None = None
) -> Nerve:
    """A unit's value for a Check: its lowest, unless a leader's is higher. Only `models` count, if given."""
    facts |= {checking(stat)}
    counted = models or [each for each in battle.kinds(unit) if not battle.forbids(each, Act.SUFFER_STATUSES)]
    values = {model: _nerve_of(battle, model, stat, facts) for model in counted or battle.kinds(unit)}
    return _lowest_unless_led(battle, values)


def check(
    battle: Battle3e,
    unit: Unit,
    stat: Stat,
    *,
    why: str,
    modifier: int = 0,
    facts: Facts = NO_FACTS,
    models: Sequence[int] | None = None,
    extra_dice: int = 0,
) -> Procedure[Checked]:
    """Make a Check, with a modifier to its Target Number. Of any extra dice the lowest two are kept."""
    value, because = nerve(battle, unit, stat, facts, models)
    if modifier < 0 and (spared := _spared_by(battle, unit, facts)):
        modifier, because = 0, (*because, f"{spared} ignores the penalty")
    least = _least_leadership(battle, models or list(battle.kinds(unit))) if stat is Stat.LD else 0
    against = max(least, value + modifier) if value or least else None
    return (yield from _roll(battle, unit, stat, against, tuple(dict.fromkeys((why, *because))), extra_dice))


def check_unmodified(battle: Battle3e, unit: Unit, stat: Stat, *, why: str) -> Procedure[Checked]:
    """Make a Check against the printed characteristic, which nothing may modify."""
    values = {model: Nerve(battle.printed(model, stat)) for model in battle.kinds(unit)}
    return _roll(battle, unit, stat, _lowest_unless_led(battle, values).value or None, (why,), 0)


@cache
def chance_to_pass(against: int, extra_dice: int = 0) -> float:
    """The probability of passing a Check."""
    throws = list(product(FACES, repeat=KEPT + extra_dice))
    return sum(is_passed(sum(sorted(faces)[:KEPT]), against) for faces in throws) / len(throws)


def _roll(
    battle: Battle3e, unit: Unit, stat: Stat, against: int | None, why: tuple[str, ...], extra_dice: int
) -> Procedure[Checked]:
    """With no characteristic to roll against, it fails."""
    name = NAMES[stat]
    thrown = yield from throw(battle, unit.player, name.casefold(), 0 if against is None else KEPT + extra_dice)
    faces = tuple(sorted(thrown)[:KEPT] if extra_dice else thrown)
    passed = bool(faces) and is_passed(sum(faces), against or 0)
    reasons = *why, *([f"the lowest two of {', '.join(map(str, thrown))}"] if extra_dice and thrown else [])
    battle.tell(Tested(unit.id, passed, faces, against or 0, reasons, rule=f"{name} Check"))
    return Checked(passed, faces)


def _lowest_unless_led(battle: Battle3e, values: dict[int, Nerve]) -> Nerve:
    return max([min(values.values()), *(value for model, value in values.items() if battle.allows(model, Act.LEAD))])


def _spared_by(battle: Battle3e, unit: Unit, facts: Facts) -> str:
    """The rule by which most of a unit's models take no penalty on a Check; empty if they do."""
    rules = [rule for model in unit.models if (rule := battle.forbids(model, Act.SUFFER_PENALTIES, facts))]
    return rules[0] if 2 * len(rules) > len(unit.models) else ""


def _least_leadership(battle: Battle3e, models: Sequence[int]) -> int:
    floors = (min(battle.value(it, Quantity.LEAST_LEADERSHIP, 0), battle.printed(it, Stat.LD)) for it in models)
    return max(floors, default=0)


def _nerve_of(battle: Battle3e, model: int, stat: Stat, facts: Facts) -> Nerve:
    """What is taken off the roll is added to the Target Number, which comes to the same."""
    value, on_the_roll = battle.stat(model, stat, facts), battle.in_force(model, Quantity.CHECK_RESULT, facts)
    easier = -sum(each.effect.add for each in on_the_roll if isinstance(each.effect, Modify))
    rules = dict.fromkeys(each.written for each in (*battle.in_force(model, stat, facts), *on_the_roll))
    return Nerve(value and value + easier, tuple(rules))
