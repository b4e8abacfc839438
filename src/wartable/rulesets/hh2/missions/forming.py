"""Before deployment: specialists and characters join their units, and units board their transports."""

from wartable.engine.agenda import activation
from wartable.engine.attachments import attached_to, join
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import (
    CHARACTER,
    TALON,
    all_may,
    bought_with,
    is_independent,
    leader_of,
    welcomes,
)
from wartable.rulesets.hh2.missions.presence import mustered
from wartable.rulesets.hh2.missions.specialists import assign
from wartable.rulesets.hh2.missions.terms import Arrival, Company
from wartable.rulesets.hh2.profiles import ModelProfile, Stat, WeaponType
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.transports import may_carry

RETINUE = "Retinue"
_LIKE_SPEED = 2
_NO_SAVE = 7


def form_units(battle: HeresyBattle) -> None:
    """Each player makes up the units that they will deploy."""
    battle.schedule(*(form_army(player) for player in battle.state.order))


@activation("hh2: form an army's units")
def form_army(battle: HeresyBattle, player: int) -> Procedure[None]:
    """Retinues come first and other characters last: no specialist is assigned to a unit with a character in it."""
    for unit in mustered(battle, player):
        if unit.models and (leader := leader_of(battle, unit)) and leader.models:
            join(battle, leader, unit, rule=RETINUE)
    for unit in mustered(battle, player):
        if all_may(battle, unit, Company.BE_ASSIGNED):
            yield from assign(battle, unit)
        elif all_may(battle, unit, Company.DEPLOY_AS_ONE):
            _gather_talon(battle, unit)
    for unit in sorted(mustered(battle, player), key=lambda unit: not battle.allows(unit, Act.COMMAND)):
        if is_independent(battle, unit) and not attached_to(battle, unit):
            yield from _choose_host(battle, unit)


def _gather_talon(battle: HeresyBattle, unit: Unit) -> None:
    if len(battle.datasheets[unit.id].models) > 1:
        battle.tell(NotApplied("its models are listed as one unit, and so stay together", unit.id, rule=TALON))
        return
    for other in bought_with(battle, unit):
        if all_may(battle, other, Company.DEPLOY_AS_ONE):
            join(battle, other, unit, rule=TALON)


def _choose_host(battle: HeresyBattle, character: Unit) -> Procedure[None]:
    infiltrates = bool(battle.allows(character, Arrival.INFILTRATE))
    hosts = [
        host
        for host in mustered(battle, character.player)
        if welcomes(battle, host, character) and bool(battle.allows(host, Arrival.INFILTRATE)) == infiltrates
    ]
    hosts.sort(key=lambda host: _fitness(battle, character, host), reverse=True)
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Join {battle.name(host)}", Intent.JOIN, character.id, host.id), host) for host in hosts
    ]
    squads = sum(not is_independent(battle, host) for host in hosts)
    choices.insert(squads, (Option("Start alone", Intent.PASS, character.id), None))
    prompt = f"Choose a unit for {battle.name(character)} to start with"
    host = yield from choose(choices, player=character.player, rule=CHARACTER, prompt=prompt, unit=character.id)
    if host:
        join(battle, character, host, rule=CHARACTER)


def _fitness(battle: HeresyBattle, character: Unit, host: Unit) -> tuple[bool, bool, bool, bool, float]:
    """Best is a sturdy squad of fighters, of like speed, with no character yet and room in any transport it has."""
    pace, own_pace = (battle.majority(unit.models, Stat.M) for unit in (host, character))
    return (
        not is_independent(battle, host),
        abs(pace - own_pace) <= _LIKE_SPEED,
        not _crowds_out(battle, character, host),
        not battle.allows(host, Company.COME_AND_GO),
        worth_in_a_fight(battle, host),
    )


def _crowds_out(battle: HeresyBattle, character: Unit, host: Unit) -> bool:
    """Whether a unit that fits in its Dedicated Transport would not with a character."""
    together = Unit(host.id, host.player, host.models + character.models)
    transports = (model for unit in battle.units if battle.parent(unit) is host for model in unit.models)
    return any(may_carry(battle, model, host) and not may_carry(battle, model, together) for model in transports)


def worth_in_a_fight(battle: HeresyBattle, unit: Unit) -> float:
    """A rough measure, for ordering suggestions, of how hard a unit is to kill and how well it fights."""
    return sum(_worth(battle.profiles[model]) for model in unit.models)


def _worth(profile: ModelProfile) -> float:
    stats = profile.characteristics
    armed = any(mode.type is WeaponType.MELEE for weapon in profile.weapons for mode in weapon.modes)
    sturdiness = stats[Stat.W] * stats[Stat.T] / ((profile.armour_save or _NO_SAVE) - 0.5)
    return sturdiness * (stats[Stat.A] + armed) * stats[Stat.WS]
