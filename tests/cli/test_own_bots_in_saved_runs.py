import sys

import pytest

from tests.engine.battles import small_setup
from wartable.lab.batch import Batch
from wartable.lab.saved import Goal, SavedRun


@pytest.mark.parametrize("command", [("resume", "sent.run", "--jobs", 1), ("watch", "sent.run", 0)])
def test_a_bot_that_a_saved_run_names_is_imported_only_once_it_is_typed(wartable, bot_file, tmp_path, command):
    bot_file("class Mine:\n    def decide(self, view, decision):\n        return decision.suggest()\n")
    batch = Batch(small_setup().armies, ("my_bot:Mine",) * 2, seed=1)
    SavedRun.create(tmp_path / "sent.run", [batch], ["one", "other"], Goal(1))

    status, _, complaint = wartable(*command)

    assert (status, "my_bot" in sys.modules) == (2, False)
    assert "run only when you name it with --bots" in complaint
    assert (wartable(*command, "--bots", "my_bot:Mine")[0], "my_bot" in sys.modules) == (0, True)
