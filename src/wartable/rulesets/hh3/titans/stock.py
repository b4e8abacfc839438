"""Keeps a Titan's statuses in step with its Hull Points and with the damage that is noted of it."""

from wartable.effects.rulebook import name_and_argument
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.titan_profiles import Part, TitanProfile
from wartable.rulesets.hh3.titans import condition, terms
from wartable.rulesets.hh3.titans.tables import SLOWED_BY_BURNOUT, Result

CRIPPLING = "Crippling and Destroying Titans"


def take_stock(battle: Battle3e, titan: Unit) -> None:
    """Give a Titan the statuses that follow from its damage, and lift those that no longer do."""
    for part, profile in condition.profiles(battle, titan).items():
        change = battle.give if condition.is_crippled(battle, titan, part) else battle.lift
        change(titan, terms.crippled(part), rule=CRIPPLING)
        _show(battle, titan, terms.burnout(part), _burnt_out_by(titan, part, profile), Lasts.OWNERS_NEXT_TURN)
    for note in (terms.STRUCTURAL_DAMAGE, terms.CASCADES, terms.EMITTERS_SMASHED):
        _show(battle, titan, note.name, note.of(titan) or 0, note.lasts)


def set_right(battle: Battle3e, titan: Unit) -> None:
    """The same after an umpire action. A dead Titan that has been put back is as good as new."""
    if condition.fate(titan):
        titan.notes.clear()
    take_stock(battle, titan)


def add_one(battle: Battle3e, titan: Unit, note: Note) -> None:
    """Note one more result of a kind that is cumulative."""
    battle.tally(titan, note)
    take_stock(battle, titan)


def burn_out(battle: Battle3e, titan: Unit, part: Part) -> None:
    """A Profile suffers a System Burnout."""
    add_one(battle, titan, terms.BURNOUTS.about(part).about(f"turn {battle.state.turn}"))


def _burnt_out_by(titan: Unit, part: Part, profile: TitanProfile) -> int:
    """What a Profile's burnouts take off its characteristic, which they never bring below 1."""
    prefix = terms.BURNOUTS.about(part).name
    burnouts = sum(mark.value for name, mark in titan.notes.items() if name.startswith(prefix))
    if part is Part.HEAD:
        return min(burnouts, 1)
    if part in SLOWED_BY_BURNOUT:
        return min(burnouts * SLOWED_BY_BURNOUT[part], max(0, profile.movement - 1))
    return min(burnouts, max(0, profile.ballistic_skill - 1))


def _show(battle: Battle3e, titan: Unit, rule: str, value: int, lasts: Lasts) -> None:
    """Have a rule in force with one value only, or not at all if that is 0."""
    wanted = Status(f"{rule} ({value})", lasts, shown=True, label=_label(rule, value), quiet=True)
    for name in [name for name in titan.statuses if name_and_argument(name)[0] == rule and name != wanted.name]:
        battle.lift(titan, Status(name, lasts), rule=rule)
    if value and not wanted.on(titan):
        battle.give(titan, wanted, rule=rule)


def _label(rule: str, value: int) -> str:
    if rule == terms.burnout(Part.HEAD):
        return f"{rule}: one target"
    if rule in map(terms.burnout, Part):
        return f"{rule}: -{value} {'M' if rule in map(terms.burnout, SLOWED_BY_BURNOUT) else 'BS'}"
    return f"{rule} +{value}" if rule == Result.STRUCTURAL_DAMAGE else f"{rule} ({value})"
