"""What is declared for a Shooting Attack: a Titan's Profile, and the weapons with their modes and targets."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from wartable.engine.decisions import Allocate, Forecast, Intent, Option, Procedure, ask, choose
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.profiles import Mount
from wartable.rulesets.hh3.shooting.fire_plans import Gunner, Loadout, by_gun
from wartable.rulesets.hh3.shooting.shots import Shot, may_accompany, quarry_name

RULE = "Declare Weapons"
HOLD_FIRE = Option("Hold fire", Intent.PASS)
TARGETING_A_TITAN = "Targeting a Titan"


def choose_a_profile(gunner: Gunner, plans: Mapping[Aim, Sequence[Shot]]) -> Procedure[Aim]:
    """One of the Profiles of a Titan, each given with the shots that would be made at it. Other units have one Aim."""
    unit, aims = gunner.unit, list(plans)
    harms = {aim: gunner.harm(plans[aim]) for aim in aims} if len(aims) > 1 else dict.fromkeys(aims, 0.0)

    def option(aim: Aim) -> Option:
        forecast = partial(Forecast, harms[aim])
        return Option(
            f"Aim at the {aim.part}",
            Intent.SHOOT,
            unit.id,
            aim.target,
            forecast=forecast,
            binds_charge=False,
            part=aim.part or "",
        )

    choices = [(option(aim), aim) for aim in sorted(aims, key=lambda aim: -harms[aim])]
    prompt = f"Choose a Profile of {gunner.battle.name(gunner.battle.units[aims[0].target])}"
    return choose(choices, player=unit.player, rule=TARGETING_A_TITAN, prompt=prompt, unit=unit.id)


def declare_weapons(gunner: Gunner, offered: Sequence[Shot]) -> Procedure[list[Shot]]:
    """Those of some shots at one target that a unit's player makes."""
    declared = []
    for ways in gunner.loadouts(offered):
        declared += yield from _arm(gunner, ways)
    free = [shot for shot in offered if gunner.fires_everything(shot.model)]
    return declared + (yield from assign_weapons(gunner, free, gunner.best(free), rule=RULE))


def assign_weapons(
    gunner: Gunner, offered: Sequence[Shot], plan: Sequence[Shot], *, rule: str
) -> Procedure[list[Shot]]:
    """The same for models that may fire every weapon, each of which is asked about. A plan gives the suggestions."""
    battle, unit, chosen = gunner.battle, gunner.unit, list(plan)
    is_split = any(shot.quarry != offered[0].quarry for shot in offered)

    def option(shot: Shot, others: list[Shot]) -> Option:
        return Option(
            f"Fire {shot.mode.name}"
            + (f" at {quarry_name(battle, shot.quarry, with_profile=False)}" if is_split else ""),
            Intent.SHOOT,
            unit.id,
            shot.quarry.target if isinstance(shot.quarry, Aim) else None,
            forecast=lambda: Forecast(gunner.gain([*others, shot]) - gunner.gain(others)),
            binds_charge=False,
        )

    ways = by_gun(offered)
    for gun in sorted(ways, key=lambda gun: gun.weapon.mount is Mount.CO_AXIAL):
        others, suggested = [shot for shot in chosen if shot.gun != gun], [shot for shot in chosen if shot.gun == gun]
        choices = [(option(shot, others), [shot]) for shot in ways[gun] if may_accompany(battle, shot, others)]
        is_plain = len(choices) == len(suggested)
        choices = sorted([*choices, (HOLD_FIRE, [])], key=lambda choice: choice[1] != suggested)
        ask_about = partial(choose, player=unit.player, rule=rule, unit=unit.id, routine=is_plain)
        chosen = others + (yield from ask_about(choices, prompt=f"Declare the attack of the {gun.label}"))
    return chosen


def _arm(gunner: Gunner, ways: list[Loadout]) -> Procedure[list[Shot]]:
    """Models that are alike are shared among the ways in which each could fire. The first is suggested for all."""
    battle, unit, count = gunner.battle, gunner.unit, len(ways[0])
    name = battle.model_cards[next(way[0][0].model for way in ways if way[0])].name
    is_plain = len(ways) == 2 and bool(ways[0][0])

    def option(way: Loadout) -> Option:
        if not way[0]:
            return HOLD_FIRE
        label, fired = " and ".join(shot.mode.name for shot in way[0]), [shot for shots in way for shot in shots]
        return Option(
            f"Fire {label}",
            Intent.SHOOT,
            unit.id,
            fired[0].aim.target,
            forecast=lambda: Forecast(gunner.gain(fired)),
            binds_charge=False,
        )

    if count == 1:
        choices, prompt = [(option(way), way[0]) for way in ways], f"Declare the weapons of the {name}"
        return (
            yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=is_plain)
        )
    decision = Allocate(
        player=unit.player,
        rule=RULE,
        prompt=f"Declare the weapons of {count} \N{MULTIPLICATION SIGN} {name}",
        unit=unit.id,
        routine=is_plain,
        options=list(map(option, ways)),
        total=count,
    )
    shares, models = (yield from ask(decision)).shares, iter(range(count))
    return [
        shot for way, share in zip(ways, shares, strict=True) for each in islice(models, share) for shot in way[each]
    ]
