"""From the models that were bought as one choice to the units that take the field."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable.rulesets.wh40k8.keywords import Keyword, keyword
from wartable.rulesets.wh40k8.lists.rosters import rows
from wartable.rulesets.wh40k8.lists.rosters.gear import Gear, Text
from wartable.rulesets.wh40k8.lists.rosters.mustering import Recruit
from wartable.rulesets.wh40k8.profiles import Stat

EACH_ALONE = re.compile(r"from that point onwards,? each\b[^.]*\bsep[ae]rate unit", re.IGNORECASE)
_DETACHES = re.compile(r"detach|attached drones", re.IGNORECASE)
_GUN_ONLY = (Keyword.VEHICLE, "ARTILLERY")
_TOUGHEST_CREW = 4


class Squad(NamedTuple):
    """The models of one unit."""

    name: str
    models: Sequence[Recruit]
    is_an_escort: bool = False
    """Whether it is the crew or the Drones of the first unit in its choice."""


def squads(name: str, recruits: Sequence[Recruit], notes: list[str]) -> list[Squad]:
    """The units in one choice. Whatever its player should know of the models left out goes into `notes`."""
    models = _without_turrets(_with_drones_attached(recruits, notes), notes)
    escorts = _crew(models) or [model for model in models if _has(model, "DRONE")]
    main = [model for model in models if model not in escorts]
    if not main:
        main, escorts = escorts, []
    units = list(_alone_or_together(name, main))
    if escorts:
        kinds = {model.profile.name for model in escorts}
        title = f"{name} {'Drones' if _has(escorts[0], 'DRONE') else 'Crew'}" if len(kinds) > 1 else kinds.pop()
        units.append(Squad(title, escorts, is_an_escort=True))
    return units


def _alone_or_together(name: str, models: Sequence[Recruit]) -> Iterator[Squad]:
    if len(models) > 1 and any(EACH_ALONE.search(each.text) for model in models for each in model.gear.texts):
        yield from (Squad(model.name, [model]) for model in models)
    else:
        yield Squad(name, models)


def _with_drones_attached(models: Sequence[Recruit], notes: list[str]) -> list[Recruit]:
    """A vehicle's Drones begin attached to it, and then their weapons are its own."""
    attached = [model for model in models if model.escorts and _has(model, "DRONE") and _is_a_tank(model.escorts)]
    for drone in attached:
        assert drone.escorts is not None
        detach = [each for each in drone.gear.texts if _DETACHES.search(each.name)] or [Text("Detach")]
        drone.escorts.take(Gear(drone.gear.arms, detach))
        drone.escorts.points += drone.points
        notes.append(f"The Drones of the {drone.escorts.name} stay attached to it, and it fires their weapons.")
    return [model for model in models if model not in attached]


def _without_turrets(models: Sequence[Recruit], notes: list[str]) -> list[Recruit]:
    """A turret that a squad may set up during a battle would hold it fast if it were one of its models."""
    turrets = [model for model in models if "turret" in model.profile.name.casefold() and not _value(model, Stat.M)]
    others = [model for model in models if model not in turrets]
    if not others:
        return turrets
    for turret in turrets:
        others[0].take(Gear(texts=[Text(turret.profile.name)]))
        others[0].points += turret.points
        notes.append(f"The {turret.profile.name} is paid for, but is never set up.")
    return others


def _crew(models: Sequence[Recruit]) -> list[Recruit]:
    """Those who serve a gun. Catalogues often give both the keywords of both, and each is left with its own."""
    guns = [model for model in models if _has(model, Keyword.VEHICLE) and _value(model, Stat.T) > _TOUGHEST_CREW]
    crew = [model for model in models if _value(model, Stat.T) <= _TOUGHEST_CREW and not _has(model, "DRONE")]
    if not guns or not crew:
        return []
    for model in guns:
        model.gear.categories = [each for each in model.gear.categories if keyword(each) != Keyword.INFANTRY]
    for model in crew:
        model.gear.categories = [
            *(each for each in model.gear.categories if keyword(each) not in _GUN_ONLY),
            "Infantry",
        ]
    return crew


def _is_a_tank(model: Recruit) -> bool:
    return _has(model, Keyword.VEHICLE)


def _has(model: Recruit, word: str) -> bool:
    """Whether a model has a keyword. A Drone is also known by its name, since old rosters may give it none."""
    is_named = word == "DRONE" and bool(re.fullmatch(r"M[VB]\d.* Drone", model.profile.name))
    return is_named or word in map(keyword, model.gear.categories)


def _value(model: Recruit, stat: Stat) -> int:
    value = rows.model_row(model.profile)[stat]
    return value if isinstance(value, int) else 0
