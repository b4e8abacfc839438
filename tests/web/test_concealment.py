"""What the server sends of a Concealed Deployment."""

import json

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_setup
from tests.web.client import Client
from tests.web.staging import FRIENDS, least
from wartable.engine.answers import Picked
from wartable.rulesets.registry import new_game
from wartable.rulesets.wh40k8.missions.narrative.concealment import HIDING


def sent(server, http, game):
    """For each seat and then a spectator: all that comes by socket, with the bot's advice; the export; the replay."""
    saved, found = server.import_game(game), []
    for link in server.links(saved):
        with Client(link) as page:
            page.send("Ask", query={"query": "suggest"})
            told = json.dumps(page.heard[1:]), page.welcome["cards"]
        found.append((told, http.get(f"{link}/export").content, http.get(f"{link}/replay").text))
    return found


@pytest.mark.rule("wh40k8.mission-rule.concealed-deployment")
@pytest.mark.parametrize("hidden", [1, 99], ids=["while units are being hidden", "as the Attacker deploys"])
def test_the_enemy_and_spectators_are_sent_the_same_bytes_whatever_is_under_the_markers(server, http, hidden):
    setup = replace(small_setup("blitz"), played_by=FRIENDS)
    first = play(new_game(setup), lambda game: game.decision.rule == HIDING, least)
    second, defender = first.fork(), first.decision.player
    for _ in range(hidden):
        if first.decision.rule == HIDING:
            first.answer(Picked((0,)))
            second.answer(Picked((len(second.decision.options) - 1,)))

    one, other = (sent(server, http, game) for game in (first, second))

    assert [seat for seat in range(3) if one[seat] != other[seat]] == [defender]
