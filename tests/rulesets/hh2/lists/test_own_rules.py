import tomllib

import msgspec
import pytest
from msgspec.structs import replace

from tests.rulesets.hh2 import scene as stage
from tests.rulesets.hh2.lists.manual import ARMY_FILE, OWN_RULES
from tests.rulesets.hh2.troops import BOLTER, army, gun, squad
from wartable.armies.army import Army
from wartable.armies.army_file import army_from_toml
from wartable.armies.army_writer import army_as_toml
from wartable.errors import BadInputError
from wartable.rulesets.armies import rule_uses, validate
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Fact


def declaring(rules):
    return army_from_toml(tomllib.loads(ARMY_FILE + rules))


def zeal(effect):
    return f"[special_rules]\nZeal = {effect}"


@pytest.fixture
def declare(monkeypatch):
    """Give the two armies of a scene their own rules, as a record would hand them back."""

    def with_rules(first, second=None):
        rules = iter((first, second or first))

        def muster(*arguments, **options):
            own = replace(army(*arguments, **options), special_rules=declaring(next(rules)).special_rules)
            return msgspec.json.decode(msgspec.json.encode(own), type=Army)

        monkeypatch.setattr(stage, "army", muster)

    return with_rules


def test_a_models_own_rules_take_effect_in_battle(scene, declare):
    declare(OWN_RULES)
    firer, target = scene.face_off(
        squad(1, BOLTER, rules=["oath of moment"]), squad(rules=["Blessed Plate"]), inches=18
    )
    scene.dice(hit=[1, 3], wound=[4], save=[1], mitigation=[5])

    scene.shoot(firer, target)

    assert len(target) == 1


@pytest.mark.parametrize(("game_turn", "survivors"), [(2, 1), (3, 0)])
def test_a_weapons_own_rule_takes_effect_when_its_condition_holds(scene, declare, game_turn, survivors):
    declare(OWN_RULES)
    firer, target = scene.face_off(squad(1, gun("Assault 1, Barbed")), squad(), inches=18)
    scene.battle.state.round = game_turn
    scene.dice(hit=[3], wound=[6], save=[6] * survivors)

    scene.shoot(firer, target)

    assert len(target) == survivors


@pytest.mark.parametrize(("inches", "leadership"), [(5, 6), (7, 7)])
def test_an_own_aura_reaches_so_far(scene, declare, inches, leadership):
    declare(OWN_RULES)
    _, foe = scene.face_off(squad(rules=["Dread Banner"]), squad(), inches=inches)

    assert scene.battle.stat(foe.models[0], Stat.LD) == leadership


def test_two_armies_may_give_one_name_to_different_rules(scene, declare):
    declare(*(zeal(f'{{ effect = "modify", quantity = "ws", add = {bonus} }}') for bonus in (1, 2)))

    pieces = scene.face_off(squad(rules=["Zeal"]), squad(rules=["Zeal"]), inches=18)

    assert [scene.battle.stat(piece.models[0], Stat.WS) for piece in pieces] == [5, 6]


def test_an_own_rule_replaces_a_built_in_one_in_its_army_only(scene, declare):
    declare('[special_rules]\n"Fear (1)" = { effect = "Modify", quantity = "A", add = 1 }', "[special_rules]")

    ours, theirs = scene.face_off(squad(rules=["Fear (1)"]), squad(rules=["Fear (1)"]), inches=3)

    facts = frozenset({Fact.MORALE_CHECK})
    stats = [
        [scene.battle.stat(piece.models[0], stat, facts) for stat in (Stat.A, Stat.LD)] for piece in (ours, theirs)
    ]
    assert stats == [[2, 6], [1, 7]]


def test_an_own_rule_is_applied_only_in_the_army_that_declares_it():
    declared = replace(declaring(OWN_RULES), rules=("Oath of Moment",))

    [own, *_], [borrowed, *_] = rule_uses(declared), rule_uses(replace(declared, special_rules={}))

    assert (own.name, own.applied, own.army_wide) == ("Oath of Moment", True, True)
    assert (borrowed.name, borrowed.applied) == ("Oath of Moment", False)


def test_own_rules_survive_being_written_out():
    declared = declaring(OWN_RULES)

    assert army_from_toml(tomllib.loads(army_as_toml(declared))) == declared


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ('{ effect = "Rerol", roll = "hit" }', "Zeal': effect 1: .*Did you mean 'Reroll'"),
        ('{ effect = "Reroll", rol = "hit" }', "Did you mean 'roll'"),
        ('{ effect = "Reroll" }', "Reroll needs 'roll'"),
        ('{ roll = "hit" }', "the key 'effect'"),
        ('{ effect = "Reroll", roll = "wounds" }', "Did you mean 'wound'"),
        ('{ effect = "Reroll", roll = "hit", which = "faild" }', "Did you mean 'failed'"),
        ('{ effect = "Modify", quantity = "charge distanse", add = 1 }', "Did you mean 'charge distance'"),
        ('{ effect = "Modify", quantity = "W", add = 1 }', "no 'quantity' called 'W'"),
        ('{ effect = "Modify", quantity = "S", add = "lots" }', "add: 'lots' cannot be used"),
        ('{ effect = "Mitigate", on = 9 }', "from 1 to 6"),
        ('{ effect = "Mitigate", on = 5, when = "not chargd" }', "Did you mean 'charged'"),
        ('{ effect = "Mitigate", on = 5, when = { anny = ["ran"] } }', "Did you mean 'any'"),
        ('{ effect = "Mitigate", on = 5, when = [] }', "is not a fact"),
        ('{ effect = "Mitigate", on = 1979-05-27 }', "not a word or a small number"),
        ('{ effect = "Grant", rule = "Shredd" }', "Did you mean 'Shred'"),
        ('{ effect = "Ignore", rule = "Unweildy" }', "Did you mean 'Unwieldy'"),
        ('{ effect = "Damage", dice = "D7" }', "not a number or a roll"),
        ('{ effect = "Aura", inches = 6, gives = { effect = "ExtraHit" } }', "gives: There is no effect"),
        ('{ effect = "Aura", inches = 6, when = "ran", gives = { effect = "Mitigate", on = 5 } }', "no key 'when'"),
        ('"Shred"', "must be a list of effects"),
    ],
)
def test_a_slip_in_a_rule_is_refused(effect, message):
    with pytest.raises(BadInputError, match=message):
        validate(declaring(zeal(effect)))
