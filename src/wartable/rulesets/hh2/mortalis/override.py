"""System Override."""

from msgspec.structs import replace

from wartable.dice import D6
from wartable.engine.added_terrain import alter_terrain
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.events import Noted, Rolled
from wartable.engine.rolling import throw
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis import doors
from wartable.rulesets.hh2.mortalis.missions.mission import Favour, boon_of
from wartable.rulesets.hh2.mortalis.points import reinforcement_points, spend_points
from wartable.rulesets.hh2.mortalis.terms import AID_AN_OVERRIDE

RULE = "System Override"
COST = 1
NEEDS = 3


@activation("hh2: system override")
def offer_system_override(battle: HeresyBattle) -> Procedure[None]:
    """Before any model moves, the active player may pay to try for control of every door."""
    player = battle.state.active
    if not battle.ground.doors or reinforcement_points(battle, player) < COST:
        return
    aid = max((battle.allows(unit, AID_AN_OVERRIDE) for unit in battle.units_of(player)), default="")
    need = NEEDS - bool(aid)
    enemy = battle.opponents(player)[0]
    block = boon_of(battle, enemy, Favour.BLOCK_OVERRIDES).rule
    text = f"Spend {COST} RP to control every door, on a {need}+" + f", which {block} may re-roll" * bool(block)
    attempt = Option(text, Intent.OVERRIDE, cost=COST, chance=((7 - need) / 6) ** (2 if block else 1))
    choices = [(Option("Leave the doors be", Intent.PASS), False), (attempt, True)]
    if not (yield from choose(choices, player=player, rule=RULE, prompt="Attempt a System Override?", routine=True)):
        return
    spend_points(battle, player, COST, rule=RULE)
    succeeds = yield from _roll(battle, player, aid)
    if succeeds and block and (yield from _forces_a_reroll(battle, enemy, block)):
        succeeds = yield from _roll(battle, player, aid)
    if not succeeds:
        battle.tell(Noted("fails to take control of the doors", player=player, rule=RULE))
        return
    battle.note(battle.state, doors.MASTER, player)
    battle.tell(Noted("takes control of every door", player=player, rule=RULE))
    control = doors.control_by(battle, player)
    for piece in battle.ground.doors:
        if (door := battle.table.terrain[piece]).control != control:
            alter_terrain(battle, piece, replace(door, control=control), "", rule=RULE)
    yield from _work_the_doors(battle, player)


def _roll(battle: HeresyBattle, player: int, aid: str) -> Procedure[bool]:
    faces = tuple((yield from throw(battle, player, "override", D6.thrown)))
    total = sum(faces) + bool(aid)
    battle.tell(
        Rolled("override", player, faces, modifier=int(bool(aid)), total=total, because=(aid,) * bool(aid), rule=RULE)
    )
    return total >= NEEDS


def _forces_a_reroll(battle: HeresyBattle, player: int, rule: str) -> Procedure[bool]:
    choices = [(Option("Force a re-roll"), True), (Option("Let it stand", Intent.PASS), False)]
    prompt = f"The enemy's {RULE} succeeds. Make them roll again?"
    if forces := (yield from choose(choices, player=player, rule=rule, prompt=prompt, routine=True)):
        battle.tell(Noted(f"has the {RULE} re-rolled", player=player, rule=rule))
    return forces


def _work_the_doors(battle: HeresyBattle, player: int) -> Procedure[None]:
    """Doors open before others shut, so that a unit is not cut in two needlessly."""
    pieces = sorted(battle.ground.doors, key=lambda piece: doors.is_open(battle, piece))
    options = [doors.door_option(battle, player, piece, battle.field) for piece in pieces]
    prompt = "Choose any doors to open or shut"
    pick = Pick(player=player, rule=RULE, prompt=prompt, options=options, least=0, most=len(options), default=())
    for index in sorted((yield from ask(pick)).options):
        yield from doors.change_state(battle, pieces[index], rule=RULE)
