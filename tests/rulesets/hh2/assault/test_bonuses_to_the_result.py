"""The rules that add to a side's score in a combat."""

import pytest

from tests.rulesets.hh2.manoeuvres import PASS, leaderships, lock
from tests.rulesets.hh2.troops import squad


@pytest.mark.parametrize(("rule", "lost_by"), [("Bloody-handed", 2), ("Legion Vexilla", 1)])
def test_each_rule_counts_once_whichever_unit_of_the_side_feels_it(scene, rule, lost_by):
    first, second, foes = scene.muster(
        [squad(A=0, rules=["Legion Vexilla"]), squad(A=0, rules=[rule])], [squad(8, A=0)]
    )
    scene.place(foes, *((21, 20 + 2.5 * file) for file in range(8)))
    scene.place(first, (20, 20))
    scene.place(second, (20, 37.5))
    lock(scene, first, second, foes)

    scene.dice(leadership=PASS).fight()

    assert leaderships(scene) == [7 - lost_by]
