"""The rulebook's example of a turn, in which Plague Marines and a Plaguecaster fall on five Intercessors.

Dice marked "printed" are the book's. The rest are chosen to give the result that it prints.
The krak grenade is thrown in the Shooting phase: the book sets that passage among the charges by mistake.
"""

from tests.rulesets.wh40k8.troops import BOLTGUN, blade, gun, squad, together
from wartable.engine import events
from wartable.engine.answers import Arranged, Shared
from wartable.rulesets.wh40k8.terms import CHARGED, Phase

PLAGUE_MARINE = {"M": 5, "T": 5, "rules": ["Disgustingly Resilient = Ignore wounds (5+)"]}
KRAK_GRENADE = gun("Grenade 1", inches=6, s=6, ap=-1, d="D3", name="Krak grenade")
PLAGUE_KNIFE = blade("Re-roll wounds (1)", name="Plague knife")
PLAGUE_SWORD = blade("Re-roll wounds (failed)", name="Plague sword")
POWER_FIST = blade("Hit modifier (-1)", times=2, ap=-3, d="D3", name="Power fist")
BOLT_RIFLE = gun("Rapid Fire 1", inches=30, ap=-1, name="Bolt rifle")

PLAGUE_MARINES = together(
    squad(4, BOLTGUN, PLAGUE_KNIFE, name="Plague Marine", **PLAGUE_MARINE),
    squad(1, KRAK_GRENADE, PLAGUE_SWORD, POWER_FIST, name="Plague Champion", A=2, Ld=8, **PLAGUE_MARINE),
)
PLAGUECASTER = squad(
    name="Plaguecaster",
    keywords=["INFANTRY", "CHARACTER", "PSYKER"],
    rules=["Psyker (manifest 2, deny 1)", "Smite"],
    M=5,
    T=5,
    W=4,
)
INTERCESSORS = together(
    squad(4, BOLT_RIFLE, name="Intercessor", W=2, A=2),
    squad(1, BOLT_RIFLE, name="Intercessor Sergeant", W=2, A=3, Ld=8),
)


def test_the_example_turn(scene):
    marines, caster, intercessors = scene.muster([PLAGUE_MARINES, PLAGUECASTER], [INTERCESSORS])
    scene.line_up(marines, 20)
    scene.place(caster, (14, 17))
    scene.line_up(intercessors, 32)
    battle = scene.battle

    def wounds_left():
        return sorted(filter(None, intercessors.wounds))

    def weapons_used(since):
        return [(event.weapon, event.attacks) for event in scene.events(events.WeaponUsed)[since:]]

    # Movement
    scene.answer("The Movement Phase", "Plague Marine", "Plaguecaster")
    scene.answer("Moving", "Move", "Advance")
    scene.answer("Movement", scene.steps(marines, [[(25, at.y)] for at in marines.positions]))
    scene.answer("Advance", scene.steps(caster, [[(23, 17)]]))
    scene.dice(advance=[4])  # printed
    scene.play(Phase.MOVEMENT)

    assert [event.allowance for event in scene.events(events.Moved)] == [5, 9]
    assert battle.distance(marines.unit, intercessors.unit) == 6

    # Psychic
    scene.answer("Choose Power", "Smite")
    scene.dice(psychic=[2, 4])  # their total is printed
    scene.dice(mortal_wounds=[5])  # printed
    scene.play(Phase.PSYCHIC)

    assert wounds_left() == [1, 2, 2, 2]

    # Shooting: six hits, four wounds and one failed save; then the grenade
    scene.answer("Choose Targets", "Choose weapons").answer("Choose Ranged Weapon", "Boltgun", "Krak")
    scene.dice(hit=[1, 2, 3, 3, 4, 5, 6, 6], wound=[1, 3, 4, 4, 5, 6], save=[2, 3, 4, 6])
    scene.dice(hit=[3], wound=[3])
    scene.dice(save=[3], damage=[6])  # printed
    scene.play(Phase.SHOOTING)

    assert weapons_used(0) == [("Boltgun", 8), ("Krak grenade", 1)]
    assert wounds_left() == [2, 2]

    # Charge: two of the four Overwatch shots hit, wound and are not saved
    scene.answer("Declare Charge", "with Plague Marine")
    scene.dice(hit=[3, 5, 6, 6], wound=[5, 6], save=[1, 3], mitigation=[2, 4])
    scene.dice(charge=[3, 4])  # their total is printed
    scene.play(Phase.CHARGE)

    assert weapons_used(2) == [("Bolt rifle", 4)]
    assert (len(marines), marines.has(CHARGED)) == (3, True)

    # Fight: the Champion strikes once with each of his weapons, and the Sergeant's reply slays one
    scene.answer("Choose Melee Weapon", Shared((2, 0)), Shared((1, 1, 0)))
    scene.answer("Consolidate", lambda asked: Arranged(asked.suggest().steps[:1]))
    scene.dice(hit=[3, 5, 3, 2])  # printed, for the knives, the sword and the fist
    scene.dice(wound=[2, 5, 4], save=[1, 2])
    scene.dice(hit=[2, 3, 4], wound=[4, 5], save=[2], mitigation=[1])
    scene.play(Phase.FIGHT)

    assert weapons_used(3) == [("Plague knife", 2), ("Plague sword", 1), ("Power fist", 1), ("Close combat weapon", 3)]
    assert [event.passed for event in scene.events(events.Rolled, purpose="hit")[3:6]] == [2, 1, 0]
    assert [len(event.steps) for event in scene.events(events.Moved, rule="Consolidate", unit=marines.id)] == [1]
    assert (len(marines), wounds_left()) == (2, [2])

    # Morale: 6 + 3 is one more than the Champion's Leadership, and 3 + 4 is less than the Sergeant's
    scene.dice(morale=[6, 3])  # printed
    scene.play(Phase.MORALE)

    tests = scene.events(events.Tested, rule="Morale Test")
    assert [(test.unit, test.passed) for test in tests] == [(marines.id, False), (intercessors.id, True)]
    assert (marines.unit.models, len(intercessors)) == (marines.models[-1:], 1)
