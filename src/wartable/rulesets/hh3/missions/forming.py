"""Before deployment: characters join their units, and units board their transports."""

from wartable.engine.agenda import activation
from wartable.engine.attachments import attached_to
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import mustered
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.deployment import infiltration
from wartable.rulesets.hh3.missions.reserves.declaring import all_may, is_flyer
from wartable.rulesets.hh3.missions.terms import Arrival, Worth
from wartable.rulesets.hh3.missions.worth import of_most_models
from wartable.rulesets.hh3.movement.company import enlist, is_independent, may_join
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.transports.holds import bulk, embark, may_carry

JOINING = "Joining Units"
EMBARKING = "Embarking"
_LIKE_SPEED = 2
_FAST = 10
_LONG_RANGE = 30


def form_units(battle: Battle3e) -> None:
    """Each player makes up the units that they will deploy."""
    battle.schedule(*map(form_army, battle.state.order))


@activation("hh3: form an army's units")
def form_army(battle: Battle3e, player: int) -> Procedure[None]:
    """Characters choose first, and then the roomiest transports."""
    for unit in mustered(battle, player):
        if is_independent(battle, unit) and not attached_to(battle, unit):
            yield from _choose_host(battle, unit)
    for transport in sorted(mustered(battle, player), key=lambda unit: -_capacity(battle, unit)):
        while _capacity(battle, transport) and (rider := (yield from _choose_passenger(battle, transport))):
            embark(battle, rider, transport.models[0])


def _choose_host(battle: Battle3e, character: Unit) -> Procedure[None]:
    """The suggestion is the dearest squad of like speed that it would not hold back, and that has no character yet."""
    hosts = [host for host in mustered(battle, character.player) if may_join(battle, character, host)]

    def suits(host: Unit) -> bool:
        return not is_independent(battle, host) and not _holds_back(battle, character, host)

    hosts.sort(key=lambda host: (not suits(host), bool(attached_to(battle, host)), -battle.unit_cards[host.id].points))
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Join {battle.name(host)}", Intent.JOIN, character.id, host.id), host) for host in hosts
    ]
    choices.insert(sum(map(suits, hosts)), (Option("Start alone", Intent.PASS, character.id), None))
    prompt = f"Does {battle.name(character)} start in a unit?"
    if host := (yield from choose(choices, player=character.player, rule=JOINING, prompt=prompt, unit=character.id)):
        enlist(battle, character, host)


def _holds_back(battle: Battle3e, character: Unit, host: Unit) -> bool:
    """Whether a character would cost a squad its pace, its way onto the table or its place in a transport."""
    pace, own_pace = (battle.majority(unit.models, Stat.M) for unit in (host, character))
    room = max(_capacity(battle, unit) for unit in mustered(battle, host.player))
    return (
        abs(pace - own_pace) > _LIKE_SPEED
        or _has_its_own_way_on(battle, host) > _has_its_own_way_on(battle, character)
        or bulk(battle, host.models) <= room < bulk(battle, host.models + character.models)
    )


def _choose_passenger(battle: Battle3e, transport: Unit) -> Procedure[Unit | None]:
    """The suggestion is the dearest squad that has ground to cover. A Flyer leaves behind those that hold markers."""
    model = transport.models[0]
    units = [unit for unit in mustered(battle, transport.player) if may_carry(battle, model, unit)]

    def is_keen(unit: Unit) -> bool:
        is_needed_early = is_flyer(battle, transport) and of_most_models(battle, unit, Worth.FOR_HOLDING)
        return not (is_independent(battle, unit) or is_needed_early or _needs_no_lift(battle, unit))

    units.sort(key=lambda unit: (not is_keen(unit), -battle.unit_cards[unit.id].points))
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Embark {battle.name(unit)}", Intent.EMBARK, unit.id, transport.id, model), unit) for unit in units
    ]
    done = Option("Nobody else" if battle.passengers(model) else "Start empty", Intent.PASS, transport.id)
    choices.insert(sum(map(is_keen, units)), (done, None))
    prompt = f"Who starts aboard {battle.name(transport)}?"
    return choose(choices, player=transport.player, rule=EMBARKING, prompt=prompt, unit=transport.id)


def _needs_no_lift(battle: Battle3e, unit: Unit) -> bool:
    guns = (battle.profiles[model].weapons for model in unit.models)
    far_shooters = sum(any(mode.max_range > _LONG_RANGE for gun in each for mode in gun.modes) for each in guns)
    is_fast = battle.majority(unit.models, Stat.M) >= _FAST
    return is_fast or 2 * far_shooters > len(unit.models) or _has_its_own_way_on(battle, unit)


def _has_its_own_way_on(battle: Battle3e, unit: Unit) -> bool:
    return bool(infiltration(battle, unit)) or all_may(battle, unit, Arrival.DEEP_STRIKE)


def _capacity(battle: Battle3e, unit: Unit) -> int:
    return battle.profiles[unit.models[0]].capacity
