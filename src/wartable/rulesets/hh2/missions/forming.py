"""Before deployment: specialists and characters join their units, and units board their transports."""

from wartable.engine.agenda import activation
from wartable.engine.attachments import attached_to, join
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import mustered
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
from wartable.rulesets.hh2.missions.pairing import fitness
from wartable.rulesets.hh2.missions.specialists import assign
from wartable.rulesets.hh2.missions.terms import Arrival, Company
from wartable.rulesets.hh2.terms import Act

RETINUE = "Retinue"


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
    hosts.sort(key=lambda host: fitness(battle, character, host), reverse=True)
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Join {battle.name(host)}", Intent.JOIN, character.id, host.id), host) for host in hosts
    ]
    squads = sum(not is_independent(battle, host) for host in hosts)
    choices.insert(squads, (Option("Start alone", Intent.PASS, character.id), None))
    prompt = f"Choose a unit for {battle.name(character)} to start with"
    host = yield from choose(choices, player=character.player, rule=CHARACTER, prompt=prompt, unit=character.id)
    if host:
        join(battle, character, host, rule=CHARACTER)
