"""Selecting a weapon, and the models that fire it."""

from wartable.engine.decisions import Forecast, Intent, Option, Pick, Procedure, ask, choose
from wartable.rulesets.hh2.forecasts import harm
from wartable.rulesets.hh2.profiles import Mount
from wartable.rulesets.hh2.shooting.shots import Shot
from wartable.rulesets.hh2.shooting.teardrops import TemplateAim
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.shooting.volleys import Armoury, Volley
from wartable.rulesets.hh2.terms import Act, Fact

RULE = "Select a Weapon"


def select_weapon(armoury: Armoury) -> Procedure[list[Shot]]:
    """The shots of the next weapon that a unit's player fires; none if they cease fire."""
    volleys, unit = armoury.volleys(), armoury.lines.firer
    if not volleys:
        return []
    worth = {each: _worth(armoury, each) for volley in volleys for each in volley.shots}
    suggested = {volley.weapon: _best_placed(armoury, volley, volleys, worth) for volley in volleys}
    totals = {
        volley.weapon: sum(worth[each] for each in volley.shots if each.model in suggested[volley.weapon])
        for volley in volleys
    }
    choices: list[tuple[Option, Volley | None]] = [
        (_option(armoury, volley, totals[volley.weapon]), volley)
        for volley in sorted(volleys, key=lambda each: (not _ranges_in(armoury, each, volleys), -totals[each.weapon]))
    ]
    choices.append((Option("Cease fire", Intent.PASS), None))
    volley = yield from choose(choices, player=unit.player, rule=RULE, prompt="Select a weapon", unit=unit.id)
    if volley is None:
        return []
    firers = yield from _select_firers(armoury, volley, suggested[volley.weapon] or volley.models)
    return [each for each in volley.shots if each.model in firers]


def _ranges_in(armoury: Armoury, volley: Volley, volleys: list[Volley]) -> bool:
    """Whether a weapon is co-axial, and can fire first to help its turret without hampering it."""
    first = volley.shots[0]
    if first.gun.weapon.mount is not Mount.CO_AXIAL or Fact.MOVED_OVER_HALF in first.facts:
        return False
    others = (each for rival in volleys for each in rival.shots if each.model == first.model and each.gun != first.gun)
    return all(armoury.may_fire_both(first, each) for each in others)


def _option(armoury: Armoury, volley: Volley, expected: float) -> Option:
    lines = armoury.lines
    return Option(
        f"Fire {volley.weapon.name} ({len(volley.models)})",
        Intent.SHOOT,
        lines.firer.id,
        lines.target.id,
        forgoes=(Intent.CHARGE,) if _stops_a_charge(armoury, volley.shots[0]) else (),
        forecast=lambda: Forecast(expected),
    )


def _stops_a_charge(armoury: Armoury, shot: Shot) -> bool:
    in_own_turn = armoury.occasion is Occasion.SHOOTING_PHASE
    return in_own_turn and bool(armoury.battle.forbids(shot.model, Act.CHARGE_AFTER_FIRING, weapon=shot.mode))


def _worth(armoury: Armoury, shot: Shot) -> float:
    target = armoury.lines.target
    beneath = sum(model in target.models for model in shot.aim.beneath) if isinstance(shot.aim, TemplateAim) else None
    return harm(armoury.battle, shot.model, shot.mode, shot.attack, target, beneath=beneath)


def _best_placed(armoury: Armoury, volley: Volley, volleys: list[Volley], worth: dict[Shot, float]) -> list[int]:
    """The models that lose nothing by firing this weapon: they have no better one that it would keep them from."""

    def has_better(shot: Shot) -> bool:
        return any(
            worth[other] > worth[shot]
            and not armoury.may_fire_both(shot, other)
            and _stops_a_charge(armoury, other) <= _stops_a_charge(armoury, shot)
            for rival in volleys
            if rival is not volley
            for other in rival.shots
            if other.model == shot.model
        )

    return list(dict.fromkeys(each.model for each in volley.shots if not has_better(each)))


def _select_firers(armoury: Armoury, volley: Volley, suggested: list[int]) -> Procedure[list[int]]:
    models, unit = volley.models, armoury.lines.firer
    if len(models) == 1:
        return models
    decision = Pick(
        player=unit.player,
        rule="Which Models can Fire",
        prompt=f"Choose the models that fire the {volley.weapon.name}",
        unit=unit.id,
        routine=True,
        options=[Option(armoury.battle.model_cards[model].name, model=model) for model in models],
        most=len(models),
        default=tuple(models.index(model) for model in suggested),
    )
    return [models[index] for index in (yield from ask(decision)).options]
