from tests.engine.battles import play
from tests.web.hosting import ANN, BEN
from wartable.rulesets.armies import load_army
from wartable.rulesets.registry import new_game, set_up
from wartable.store.saved import Arrangements, Wishes
from wartable.table.terrain import Table
from wartable.web.sitting.orders import is_suggestion_enough


def test_a_person_is_asked_who_starts_aboard_a_transport():
    armies = [load_army("legion-titan-hunters")] * 2
    game = new_game(set_up(armies, seed=1, mission="hh3-crucible-of-war", table=Table()))
    play(game, lambda game: "aboard" in game.decision.prompt, lambda game: game.decision.suggest())

    assert not is_suggestion_enough(game, Arrangements((ANN, BEN), (Wishes(), Wishes())), game.decision)
