"""Independent Characters joining and leaving units in their Movement phase."""

from functools import partial

from wartable.engine.attachments import attached_to
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import CHARACTER, detach, enlist, is_independent, leader_of, welcomes
from wartable.rulesets.hh2.missions.terms import KEEP_COMPANY, Company
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.routines import Action, action, routine
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Phase

LEAVING = Note("is leaving", Lasts.PHASE)


@action(KEEP_COMPANY)
def _ways_to_leave(battle: HeresyBattle, host: Unit) -> list[Action]:
    if not battle.on_table(host) or _is_tied_up(host) or PINNED.on(host):
        return []
    independent = {battle.own_unit(model).id for model in host.models if battle.allows(model, Company.COME_AND_GO)}
    return [
        (
            Option(f"{battle.name(unit)} leaves the unit", Intent.LEAVE, unit.id, host.id),
            partial(_leave, battle, unit, host),
        )
        for unit in attached_to(battle, host)
        if unit.id in independent and unit is not leader_of(battle, host)
    ]


def _leave(battle: HeresyBattle, character: Unit, host: Unit) -> None:
    """Both have their moves still to make."""
    host.notes.pop(HAS_MOVED.name, None)
    detach(battle, character, host, rule=CHARACTER)
    battle.note(character, LEAVING, host.id)


@routine(KEEP_COMPANY)
def _join_a_unit(battle: HeresyBattle, character: Unit) -> Procedure[None]:
    """A character cannot stay alone in a unit's transport, or in coherency with the unit that it was to leave."""
    is_own_move = battle.state.phase == Phase.MOVEMENT and battle.state.active == character.player
    if not is_own_move or not is_independent(battle, character) or _is_tied_up(character):
        return
    hosts = [
        host
        for host in battle.units
        if welcomes(battle, host, character) and not _is_tied_up(host) and _is_beside(battle, character, host)
    ]
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Join {battle.name(host)}", Intent.JOIN, character.id, host.id), host) for host in hosts
    ]
    if not any(character.inside is not None or LEAVING.of(character) == host.id for host in hosts):
        choices.append((Option("Stay alone", Intent.PASS, character.id), None))
    prompt = f"Does {battle.name(character)} join a unit?"
    host = yield from choose(
        choices, player=character.player, rule=CHARACTER, prompt=prompt, unit=character.id, routine=True
    )
    if host:
        enlist(battle, character, host, rule=CHARACTER)


def _is_tied_up(unit: Unit) -> bool:
    return LOCKED.on(unit) or FALLING_BACK.on(unit)


def _is_beside(battle: HeresyBattle, character: Unit, host: Unit) -> bool:
    """Whether two units are in coherency, or are in the same transport on the table."""
    if character.inside is not None:
        return character.inside == host.inside and battle.on_table(battle.unit_of(character.inside))
    if not battle.on_table(character) or not battle.on_table(host):
        return False
    links = battle.coherency(host).links(battle.field, [*character.models, *host.models])
    return bool(links[: len(character.models), len(character.models) :].any())
