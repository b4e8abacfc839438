"""Each check finds a forgery."""

import pytest
from msgspec.structs import replace

from tests.rulesets.forgery import changed, doubled, dropped, pacing, preceded_by
from tests.rulesets.hh3.audit.forgery import of_a_titan, of_troops, tamper
from wartable.engine import events as e
from wartable.table.marching import Step

TITAN = 8


def in_an_end_phase(_, told):
    return told.phase == "end"


def anywhere(*_):
    return True


def after_a(status):
    return preceded_by(lambda event: e.StatusChanged(status, True, event.unit))


def placed(where):
    """The first model ends somewhere else: `where(its position, the battle, its unit)`."""

    def forge(event, told):
        (model, path), *others = event.steps
        return replace(event, steps=(Step(model, (*path[:-1], where(path[-1], told, event.unit))), *others))

    return forge


def in_the_middle(at, *_):
    return at._replace(x=20, y=18)


def beside_an_enemy(_, told, unit):
    sides = {model: told.muster.units[told.unit_of(model)].player for model in told.positions}
    enemy = next(model for model, player in sides.items() if player != told.muster.units[unit].player)
    return told.positions[enemy]._replace(x=told.positions[enemy].x + 1.5)


def striding(inches, turn):
    def forge(move, told):
        start = told.positions[model := move.steps[0].model]
        end = start._replace(x=start.x + inches, facing=(start.facing + turn) % 360)
        return replace(move, steps=(Step(model, (start, end)),))

    return forge


def facing_away(shot, told):
    at, target = told.positions[shot.models[0]], told.positions[told.living[shot.target][0]]
    behind = at._replace(x=target.x + 15, y=target.y, facing=0.0)
    return [e.Rearranged((Step(shot.models[0], (behind,)),)), shot]


def from_afar(event, told):
    steps = (Step(model, (told.positions[model]._replace(x=200.0 + model),)) for model in told.living[event.unit])
    return [e.Rearranged(tuple(steps)), event]


def through_the_shields(collapse, told):
    model, by = collapse.model, told.living.index(next(it for it in told.living if it and collapse.model not in it))
    shot = e.WeaponUsed(by, told.unit_of(model), "Bolter", (), 1)
    return [shot, e.Wounded(model, 1, told.wounds[model] - 1, by, "Legs"), collapse]


def by_the_whole_army(reaction, told):
    player = told.muster.units[reaction.unit].player
    return [replace(reaction, unit=unit) for unit, card in enumerate(told.muster.units) if card.player == player]


def more(points):
    return changed(points=lambda score: score.points + points)


def cases(*rows):
    return pytest.mark.parametrize(("finding", "kind", "forge", "where", "fields"), rows, ids=[it[0] for it in rows])


def case(finding, kind, forge, where=anywhere, **fields):
    return finding, kind, forge, where, fields


def shielded(muster):
    return tuple(replace(card, shields=card.shields + 1) for card in muster.models)


@cases(
    case("not those of the armies", e.Mustered, changed(models=shielded)),
    case("is out of turn", e.PhaseBegan, changed(phase="assault"), phase="shooting"),
    case("Game Turn 1 is not due", e.RoundBegan, changed(round=1), round=4),
    case("is not wholly in its zone", e.Deployed, placed(in_the_middle), rule="Deployment"),
    case("does not have that rule", e.Deployed, changed(rule="Infiltrate"), of_troops, rule="Deployment"),
    case('" from the enemy', e.Deployed, placed(beside_an_enemy), lambda it, _: it.unit > 6, rule="Infiltrate"),
    case("may not go into Reserves", e.Deployed, preceded_by(lambda it: e.Withdrawn(it.unit)), of_a_titan),
    case("is not due this Test", e.Rolled, changed(need=2), purpose="reserves"),
    case("has passed no Test", e.Rolled, changed(faces=(1,), passed=0), purpose="reserves", passed=1),
    case("no rule lets it come", e.Deployed, changed(rule="Outflank"), rule="Entering from Reserves"),
    case("from its edge", e.Deployed, placed(in_the_middle), rule="Strafing Run"),
    case("has no room", e.Withdrawn, changed(model=0), lambda it, _: it.model is not None and 0 < it.unit < 3),
    case("from the hull", e.Deployed, placed(lambda at, *_: at._replace(x=at.x + 25)), rule="Disembarking"),
    case("has not been destroyed", e.Deployed, changed(rule="Emergency Disembarkation"), rule="Disembarking"),
    case("still in a Transport", e.Deployed, dropped, rule="Emergency Disembarkation"),
)
def test_a_forged_start_or_arrival_is_found(finding, kind, forge, where, fields):
    assert finding in tamper(kind, forge, where, **fields)


@cases(
    *(
        case(f"{rule}: ", e.Moved, pacing(3.5), lambda it, told: not of_a_titan(it, told), rule=rule)
        for rule in ("Movement", "Reposition", "Set-up Move", "Charge Move", "Pile-in", "Fall Back", "Consolidate")
    ),
    case("it has had its move", e.Moved, doubled, of_troops, rule="Movement"),
    case("Pinned forbids it", e.Moved, after_a("Pinned"), of_troops, rule="Movement"),
    case("Vehicle forbids it", e.Moved, changed(rule="Rush"), lambda it, _: it.unit == 4, rule="Movement"),
    case("has not made that Reaction", e.Moved, changed(rule="Evade"), of_troops, rule="Movement"),
    case("no roll calls for it", e.Moved, changed(rule="Fall Back"), of_troops, rule="Movement"),
    case("nothing forces it", e.Moved, changed(rule="Trampling"), of_troops, rule="Movement"),
    case("separate groups", e.Moved, placed(lambda at, *_: at._replace(y=at.y + 15)), of_troops, rule="Movement"),
    case('within 1" of the enemy', e.Moved, placed(beside_an_enemy), of_troops, rule="Movement"),
    case("is not its target", e.Moved, changed(target=None), rule="Charge Move"),
    case('is due 8" after', e.Moved, striding(9, turn=0), of_a_titan, rule="Movement"),
    case('is due 0" after', e.Moved, striding(1, turn=90), of_a_titan, rule="Movement"),
    case("without a Pivot", e.Moved, lambda *it: replace(striding(1, turn=90)(*it), rule="Rush"), of_a_titan),
    case("Engine may not make this move: it has had", e.Moved, doubled, of_a_titan),
)
def test_a_forged_move_is_found(finding, kind, forge, where, fields):
    assert finding in tamper(kind, forge, where, **fields)


@cases(
    case("has had its Shooting Attack", e.Declared, doubled, of_troops, rule="Shooting Attack"),
    case("may not shoot: Locked", e.Declared, after_a("Locked in Combat"), rule="Shooting Attack"),
    case("Rushed forbids", e.Declared, preceded_by(lambda it: e.Moved(it.unit, (), 0, rule="Rush")), of_troops),
    case("not one enemy", e.Declared, changed(targets=lambda it: (it.unit,))),
    case("no such Reaction", e.Reacted, dropped, rule="Return Fire"),
    case("no charge calls for it", e.Declared, changed(rule="Volley Attack"), rule="Shooting Attack"),
    case("left to fire", e.WeaponUsed, doubled, melee=False),
    case("and can reach", e.WeaponUsed, from_afar, melee=False),
    case("does not bear", e.WeaponUsed, facing_away, of_a_titan, melee=False),
    case("may not charge: Pinned", e.Declared, after_a("Pinned"), action="charge"),
    case('" away', e.Declared, from_afar, action="charge"),
    case("not due this Charge Roll", e.Rolled, doubled, purpose="charge"),
    case("adds 2 to its roll", e.Rolled, changed(modifier=2, total=lambda it: it.total + 2), purpose="charge"),
    case("do not give", e.Rolled, changed(total=lambda it: sum(it.faces)), purpose="charge"),
    case("not fighting", e.WeaponUsed, changed(melee=True), melee=False),
    case("already reacted", e.Reacted, doubled, rule="Return Fire"),
    case("no Reaction Point left", e.Reacted, by_the_whole_army),
    case("Stunned forbids it", e.Reacted, after_a("Stunned"), rule="Return Fire"),
    case("nothing has provoked it", e.Reacted, changed(rule="Overwatch"), rule="Return Fire"),
    case("Shieldwall!: ", e.Reacted, changed(rule="Shieldwall!"), rule="Return Fire"),
)
def test_a_forged_attack_or_reaction_is_found(finding, kind, forge, where, fields):
    assert finding in tamper(kind, forge, where, **fields)


@cases(
    case("passes with", e.Tested, changed(passed=True), lambda it, _: it.faces, passed=False),
    case("has at most", e.Tested, changed(against=11), passed=True),
    case("does not throw two dice", e.Tested, changed(faces=(1,)), passed=True),
    case("has failed no Check", e.Moved, after_a("Stunned"), of_troops),
    case("becomes Stunned, and Titan", e.Moved, after_a("Stunned"), of_a_titan),
    case("no roll has rid it", e.StatusChanged, changed(on=False), status="Pinned", on=True),
    case("while its shields stand", e.ShieldsChanged, through_the_shields, change=-1),
    case("no hit has beaten them", e.PhaseBegan, lambda it, _: [it, e.ShieldsChanged(0, -1, 0)]),
    case("are restored", e.ShieldsChanged, lambda it, _: [it, replace(it, change=1, left=1)], change=-1),
    case("in none of its parts", e.Wounded, changed(part=""), lambda it, _: it.part),
    case("statuses say otherwise", e.StatusChanged, dropped, lambda it, _: it.status.endswith("Crippled")),
    case("none of a Titan's ends", e.Moved, preceded_by(lambda it: e.Slain(it.steps[0].model)), of_a_titan),
    case("without a roll", e.Wounded, lambda it, _: [it, e.Healed(it.model, 1, it.left + 1, rule="Repair Crew")]),
)
def test_a_forged_check_status_or_wound_is_found(finding, kind, forge, where, fields):
    assert finding in tamper(kind, forge, where, **fields)


@cases(
    case("not one that the mission places", e.MarkerPlaced, changed(value=9)),
    case("does not control", e.MarkersHeld, changed(holders=((0, 0),)), holders=()),
    case("is not said to", e.MarkersHeld, changed(holders=()), lambda it, _: it.holders),
    case("and is due", e.Scored, more(1), rule="Capture Objective Markers"),
    case("held and not scored", e.Scored, dropped, rule="Capture Objective Markers"),
    case("Counter Offensive: ", e.Scored, changed(rule="Counter Offensive"), rule="Capture Objective Markers"),
    case("Vanguard: ", e.Scored, changed(rule="Vanguard"), rule="Capture Objective Markers"),
    case("Slay the Warlord: ", e.Scored, doubled, rule="Slay the Warlord"),
    case("First Strike: ", e.Scored, changed(rule="First Strike", points=1), rule="Last Man Standing"),
    case("has not earned it", e.Scored, changed(player=lambda it: 1 - it.player), rule="Last Man Standing"),
    case("does not score it", e.Scored, dropped, rule="Last Man Standing"),
    case("Engine Kill: ", e.Scored, changed(rule="Engine Kill", points=8), rule="Last Man Standing"),
    case("is due 4, and", e.PhaseEnded, preceded_by(lambda _: e.Slain(TITAN, rule="Titan Fall")), in_an_end_phase),
    case("Command Post: ", e.Scored, changed(rule="Command Post", points=10), rule="Last Man Standing"),
)
def test_a_forged_score_is_found(finding, kind, forge, where, fields):
    assert finding in tamper(kind, forge, where, **fields)
