"""Units that start the battle aboard a transport."""

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import mustered
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.lists.legality.berths import is_berth
from wartable.rulesets.hh2.missions.company import is_independent, leader_of
from wartable.rulesets.hh2.missions.pairing import has_a_short_cut, worth_in_a_fight
from wartable.rulesets.hh2.missions.terms import BE_LEFT_BEHIND, HELD_BACK, Arrival, Berth
from wartable.rulesets.hh2.profiles import WeaponType
from wartable.rulesets.hh2.vehicles.transports import board, bulk, may_carry, why_not_carried

RULE = "Embarking"
DEDICATED = "Dedicated Transport"


def load_transports(battle: HeresyBattle) -> None:
    """Each player says who starts aboard each of their transports."""
    battle.schedule(*(load_army(player) for player in battle.state.order))


@activation("hh2: load an army's transports")
def load_army(battle: HeresyBattle, player: int) -> Procedure[None]:
    """Units that must ride come first, the largest foremost; then Dedicated Transports, lest another take theirs."""
    for unit in sorted(mustered(battle, player), key=lambda unit: -bulk(battle, unit.models)):
        if berth := next((berth for berth in Berth if battle.allows(unit, berth)), None):
            yield from _find_a_berth(battle, unit, berth)
    for transport in sorted(mustered(battle, player), key=lambda unit: battle.parent(unit) is None):
        for model in transport.models:
            if battle.profiles[model].capacity and not battle.passengers(model):
                yield from load(battle, transport, model)


def owner_of(battle: HeresyBattle, transport: Unit) -> Unit | None:
    """The unit that a Dedicated Transport was bought for, or the Retinue that this unit now leads."""
    parent = battle.parent(transport)
    retinues = (unit for unit in battle.units if parent and unit.models and leader_of(battle, unit) is parent)
    return next(retinues, parent)


def _find_a_berth(battle: HeresyBattle, unit: Unit, berth: Berth) -> Procedure[None]:
    """The suggestion is its own Transport, or else the smallest that is empty."""
    rule = battle.allows(unit, berth)
    places = [
        (transport, model)
        for transport in mustered(battle, unit.player)
        if is_berth(battle.datasheets[transport.id], berth) and owner_of(battle, transport) in (None, unit)
        for model in transport.models
        if may_carry(battle, model, unit)
    ]
    places.sort(
        key=lambda at: (not battle.parent(at[0]), len(battle.passengers(at[1])), battle.profiles[at[1]].capacity)
    )
    choices = [
        (Option(f"Embark on {battle.name(it)}", Intent.EMBARK, unit.id, it.id, model), model) for it, model in places
    ]
    if choices:
        prompt = f"{battle.name(unit)} must begin aboard {berth}"
        model = yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)
        board(battle, unit, model, rule=RULE)
    elif battle.allows(unit, BE_LEFT_BEHIND):
        battle.tell(Noted(f"does not begin aboard {berth}, and is removed", unit.id, rule=rule))
        destroy(battle, unit, rule=rule)
    else:
        battle.tell(NotApplied(f"it must begin aboard {berth}, and none has room for it", unit.id, rule=rule))


def load(battle: HeresyBattle, transport: Unit, model: int, *, is_wanted: bool = True) -> Procedure[None]:
    """A player says who starts aboard one model. Unless passengers are wanted, the suggestion is none."""
    owner = owner_of(battle, transport)
    if owner and owner.models and (why := why_not_carried(battle, model, owner)):
        battle.tell(NotApplied(f"it starts empty, since {why}", transport.id, rule=DEDICATED))
    units = [
        unit
        for unit in mustered(battle, transport.player)
        if (owner is None or owner is unit) and may_carry(battle, model, unit)
        if not (is_building(battle, model) and (HELD_BACK.on(unit) or battle.forbids(unit, Arrival.GARRISON)))
    ]

    def is_keen(unit: Unit) -> bool:
        """A lone character is not worth a transport. Heavy weapons want no Vehicle, unless it lets them deploy."""
        if is_independent(battle, unit) or (owner is None and has_a_short_cut(battle, unit)):
            return False
        must_ride = bool(battle.forbids(unit, Arrival.DEPLOY))
        return must_ride or is_building(battle, model) or not _is_heavily_armed(battle, unit)

    sign = -1 if is_building(battle, model) else 1  # a Building is for those who are least use in a fight
    units.sort(key=lambda unit: (is_keen(unit), sign * worth_in_a_fight(battle, unit)), reverse=True)
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Embark {battle.name(unit)}", Intent.EMBARK, unit.id, transport.id, model), unit) for unit in units
    ]
    keen = sum(map(is_keen, units)) * is_wanted
    choices.insert(keen, (Option("Start empty", Intent.PASS, transport.id), None))
    prompt = f"Who starts aboard {battle.name(transport)}?"
    if unit := (yield from choose(choices, player=transport.player, rule=RULE, prompt=prompt, unit=transport.id)):
        board(battle, unit, model, rule=RULE)


def _is_heavily_armed(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether most of a unit has heavy weapons, and wants to stand and fire."""
    heavy = sum(
        any(mode.type is WeaponType.HEAVY for weapon in battle.profiles[model].weapons for mode in weapon.modes)
        for model in unit.models
    )
    return 2 * heavy > len(unit.models)
