import pytest

from tests.engine import skirmish
from wartable.engine import events
from wartable.engine.references import check_references
from wartable.errors import BadInputError
from wartable.table.marching import Step


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (events.Slain(9), "model 9"),
        (events.Slain(-1), "model -1"),
        (events.Scored(2, 1), "player 2"),
        (events.MarkersHeld(((0, 5),)), "player 5"),
        (events.Declared("charge", 0, (3, 12), 4), "unit 12"),
        (events.Reacted(0, 7), "unit 7"),
        (events.Moved(0, skirmish.in_line(range(20, 21), 1, 1), 7), "model 20"),
        (events.Moved(0, (Step(0, ()),), 7), "no path"),
    ],
)
def test_the_event_that_cannot_be_retold_is_named(event, cause):
    sound = skirmish.history()

    with pytest.raises(BadInputError, match=f"my.record: .* event {len(sound)} .*{cause}"):
        check_references(skirmish.setup(), [*sound, event], "my.record")
