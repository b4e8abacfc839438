"""`attack_odds` against the battle's own dice, over random profiles and combinations of rules."""

import random
from functools import partial

import pytest

from tests.odds import sampling
from tests.rulesets.hh2.scene import Scene
from tests.rulesets.hh2.troops import army, blade, gun, squad, vehicle
from wartable import Question, attack_odds
from wartable.engine.answers import Picked
from wartable.engine.events import Noted
from wartable.odds.answer import mean
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.terms import LOCKED

TRIALS, WORTH = 168, 400
"""So many trials with dealt dice stray no further from the odds than so many with loose dice."""
COMBAT_TRIALS, VEHICLE_TRIALS = 240, 360
"""The same where one die can change everything, which dealing does less to even out."""
INCHES = 5
ON_A_GUN = ["Twin-linked", "Shred", "Master-crafted", "Poisoned (4+)", "Fleshbane", "Instant Death", "Brutal (2)"]
ON_A_ROLL = ["Rending (6+)", "Breaching (5+)", "Deflagrate"]
ON_A_HULL = ["Twin-linked", "Rending (6+)", "Armourbane (Ranged)", "Lance", "Exoshock (5+)", "Haywire"]
ON_A_BLADE = ["Shred", "Master-crafted", "Unwieldy", "Reach (1)", "Brutal (2)", "Instant Death"]
PROTECTIONS = ["Feel No Pain (5+)", "Shrouded (6+)", "Eternal Warrior", "Battle-hardened (1)"]


class AsTheOddsAssume(Scene):
    """Weapons are fired in a given order, and wounds go to the last model listed."""

    def __init__(self, weapons):
        super().__init__()
        self._weapons = weapons

    def _answer_to(self, decision):
        if decision.rule == "Allocate Wounds":
            models = [option.model for option in decision.options]
            return Picked((models.index(max(models)),))
        if decision.rule == "Select a Weapon":
            labels = [option.label for option in decision.options]
            chosen = (n for name in self._weapons for n, label in enumerate(labels) if f" {name} (" in label)
            return Picked((next(chosen, len(labels) - 1),))
        return decision.suggest()


def sampled(first, second, act, *, inches=INCHES, weapons=(), trials=TRIALS):
    """What `act(scene, attacker, target)` returns, over many trials."""
    scene = Scene()
    pieces = scene.face_off(first, second, inches=inches)
    for piece in pieces if not inches else ():
        scene.battle.give(piece.unit, LOCKED)
    for battle in sampling.copies(scene.battle, trials):
        again = AsTheOddsAssume(weapons)
        again.battle = battle
        yield act(again, *(type(piece)(battle, battle.units[piece.id]) for piece in pieces))


def shoot(scene, attacker, target):
    before = sum(attacker.wounds), sum(target.wounds)
    scene.shoot(attacker, target)
    return before[0] - sum(attacker.wounds), before[1] - sum(target.wounds)


assert_drawn_from = partial(sampling.assert_drawn_from, worth=WORTH, standard_errors=3, slack=0.01)


def odds_of(first, second, **question):
    return attack_odds(army([first]), "#1", army([second]), "#1", Question(**{"range": INCHES} | question))


def any_gunners(chance, rules, name, strengths=range(3, 9)):
    kind = ", ".join([f"Assault {chance.randint(1, 4)}", *chance.sample(rules, chance.randint(0, 2))])
    arm = gun(kind, s=chance.choice(strengths), ap=chance.choice(["-", 4, 3, 2]), name=name)
    return squad(chance.randint(1, 3), arm, BS=chance.randint(2, 5))


def any_models(chance, *arms, count=None, **profile):
    rules = ["Fearless (Primarch)", *chance.sample(PROTECTIONS, chance.randint(0, 2))]
    random_profile = {"T": chance.randint(3, 5), "W": chance.randint(1, 3), "Sv": f"{chance.randint(2, 5)}+"}
    random_profile |= {"Inv": "5+"} if chance.random() < 0.3 else {}
    return squad(count or chance.randint(1, 4), *arms, rules=rules, **random_profile | profile)


def assert_shooting_agrees(first, second, trials=TRIALS):
    odds = odds_of(first, second)
    results = list(sampled(first, second, shoot, weapons=[volley.name for volley in odds.funnel], trials=trials))

    assert not odds.approximations
    assert_drawn_from((lost for _, lost in results), odds.wounds_lost)
    return odds, results


@pytest.mark.parametrize("seed", range(10))
def test_two_weapons_at_a_mixed_unit(seed):
    chance = random.Random(seed)
    first = any_gunners(chance, ON_A_GUN, "Rifle") + any_gunners(chance, ON_A_GUN, "Cannon")
    second = any_models(chance, count=1) + any_models(chance)

    odds, _ = assert_shooting_agrees(first, second)

    scene = Scene()
    ours, theirs = scene.face_off(first, second, inches=INCHES)
    assert shooting_odds(scene.battle, ours.unit, theirs.unit).wounds_lost == pytest.approx(odds.wounds_lost)


@pytest.mark.parametrize("seed", range(6))
def test_rules_that_trigger_on_a_roll(seed):
    chance = random.Random(seed)
    first = any_gunners(chance, ON_A_ROLL, "Rifle") + any_gunners(chance, ON_A_ROLL + ON_A_GUN[:3], "Cannon")

    assert_shooting_agrees(first, any_models(chance, count=8, W=1))


@pytest.mark.parametrize("seed", range(6))
def test_guns_at_a_vehicle(seed):
    chance = random.Random(seed)
    first = any_gunners(chance, ON_A_HULL, "Rifle", (7, 8, 9)) + any_gunners(chance, ON_A_HULL, "Cannon", (8, 10))
    armour = dict.fromkeys(("Front", "Side", "Rear"), chance.randint(11, 13))

    assert_shooting_agrees(first, vehicle(gun("Heavy 1"), HP=chance.randint(3, 6), **armour), VEHICLE_TRIALS)


@pytest.mark.parametrize(("strength", "wounds"), [(10, 1 / 36 + 35 / 36 * 2), (6, 5 / 18 + 5 / 18 * 2)])
def test_sunder_re_rolls_glancing_hits_only_where_that_pays(strength, wounds):
    first = squad(1, gun("Heavy 1, Sunder", s=strength, ap=1))

    odds = odds_of(first, vehicle(Front=11, HP=4))

    assert mean(odds.wounds_lost) == pytest.approx(2 / 3 * wounds)


def test_a_units_losses_to_its_own_plasma():
    first = squad(5, gun("Assault 2, Gets Hot", s=7, ap=4, name="Plasma"), Sv="5+")

    odds, results = assert_shooting_agrees(first, squad(10, rules=["Fearless"]))

    assert mean(odds.own_losses.wounds_lost) > 0.8
    assert_drawn_from((lost for lost, _ in results), odds.own_losses.wounds_lost)


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_round_of_combat(seed):
    chance = random.Random(seed)

    def any_fighters():
        arm = blade(", ".join(chance.sample(ON_A_BLADE, chance.randint(0, 2))), ap=chance.choice(["-", 3]))
        profile = {stat: chance.randint(3, 5) for stat in ("WS", "S", "T", "I")}
        return squad(3, arm, A=chance.randint(1, 3), W=chance.randint(1, 2), Sv="4+", Ld=8, **profile)

    def fight(scene, *_):
        scene.fight()
        notes = scene.events(Noted)
        winners = [each.player for each in notes if each.text.startswith("wins the combat")]
        return winners, [each.unit for each in notes if each.text == "is caught and cut down"]

    first, second = any_fighters(), any_fighters()
    combat = odds_of(first, second, fight=True).combat
    results = list(sampled(first, second, fight, inches=0, trials=COMBAT_TRIALS))

    for side, fate in enumerate((combat.attacker, combat.target)):
        assert_drawn_from((winners == [side] for winners, _ in results), [1 - fate.wins, fate.wins])
        assert_drawn_from((swept == [side] for _, swept in results), [1 - fate.swept, fate.swept])
