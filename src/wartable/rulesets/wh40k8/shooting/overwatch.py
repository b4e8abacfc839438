"""Overwatch: a unit that is charged shoots at the charger, and so may friends that are trained to."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.shooting.declaring import Declaring
from wartable.rulesets.wh40k8.shooting.gunnery import Gunnery
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.shots import Shot, shots_at
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.shooting.terms import Firing, SupportingOverwatch
from wartable.rulesets.wh40k8.shooting.volley import fire, odds_of
from wartable.table.measure import within

RULE = "Overwatch"
SUPPORTING = "Supporting Overwatch"
_FIRED_AT = Note("fired Overwatch at", Lasts.PHASE)
_HAS_SUPPORTED = Note("fired Overwatch for a friend", Lasts.TURN)


def fire_overwatch(battle: Battle40k, unit: Unit, charger: Unit) -> Procedure[None]:
    """All the Overwatch that comes of a charge being declared against one unit. It may destroy the charger."""
    if rule := battle.forbids(charger, Firing.BE_OVERWATCHED):
        battle.tell(NotApplied(f"{battle.name(charger)} has {rule}", unit.id, rule=RULE))
        return
    for firer in (unit, *_supporters(battle, unit)):
        if battle.on_table(charger) and (yield from _offer(battle, firer, charger, is_charged=firer is unit)):
            battle.note(firer, _FIRED_AT, charger.id)
            if firer is not unit:
                battle.note(firer, _HAS_SUPPORTED)


def overwatch_harm(battle: Battle40k, unit: Unit, charger: Unit) -> float:
    """The points' worth that a charger can expect to lose by declaring a charge against a unit from where it is."""
    if not battle.on_table(charger) or battle.forbids(charger, Firing.BE_OVERWATCHED):
        return 0.0
    harm = 0.0
    for firer in (unit, *_supporters(battle, unit)):
        lines, shots = _aim(battle, firer, charger)
        gunnery = Gunnery(lines)
        harm += gunnery.forecast(gunnery.safest(shots)).inflicted
    return harm


def _aim(battle: Battle40k, unit: Unit, charger: Unit) -> tuple[FieldOfFire, list[Shot]]:
    armoury = Armoury(battle, unit, overwatch=True)
    lines = FieldOfFire(armoury)
    is_silent = _HAS_SUPPORTED.on(unit) or _FIRED_AT.of(unit) == charger.id or armoury.refusal()
    return lines, [] if is_silent else shots_at(lines, charger)


def _offer(battle: Battle40k, unit: Unit, charger: Unit, *, is_charged: bool) -> Procedure[bool]:
    """Whether a unit fires. One that is charged has nothing to lose by it."""
    lines, shots = _aim(battle, unit, charger)
    if not shots:
        if is_charged and any(lines.armoury.guns()) and (fault := lines.armoury.refusal()):
            battle.tell(NotApplied(fault.reason, unit.id, rule=RULE))
        return False
    gunnery = Gunnery(lines)
    best = gunnery.safest(shots)
    choices: list[tuple[Option, list[Shot] | None]] = [(Option("Hold fire", Intent.PASS), [])]
    if best:
        option = Option(
            "Fire Overwatch",
            Intent.SHOOT if is_charged else Intent.SUPPORT,
            unit.id,
            charger.id,
            forecast=partial(gunnery.forecast, best),
            odds=partial(odds_of, lines, best),
            binds_charge=False,
        )
        choices.insert(0, (option, best))
    if len(shots) > len(best):
        choices.append((Option("Choose weapons", unit=unit.id), None))
    rule, prompt = RULE if is_charged else SUPPORTING, f"{battle.name(charger)} has declared a charge"
    chosen = yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=is_charged)
    if chosen is None:
        chosen = yield from Declaring(lines, gunnery, shots).weapon_by_weapon()
    yield from fire(lines, chosen)
    return bool(chosen)


def _supporters(battle: Battle40k, unit: Unit) -> Iterator[Unit]:
    for friend in battle.units_of(unit.player) if battle.on_table(unit) else ():
        timing = SupportingOverwatch.at
        effects = (each.effect for model in battle.concerned(friend, timing) for each in battle.in_force(model, timing))
        reaches = [each.inches for each in effects if isinstance(each, SupportingOverwatch)]
        if reaches and friend is not unit and within(battle.distance(friend, unit), max(reaches)):
            yield friend
