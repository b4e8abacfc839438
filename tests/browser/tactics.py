"""A plain way to play through the page: advance on the nearest enemy, and attack whatever is marked."""

import math

STRIDE = 5
IS_PAST = """([after]) => Number(document.body.dataset.revision) > after || document.querySelector(".toast")
    || document.querySelector("#options > .primary:only-child")"""
IS_OFFERED = """([after]) => Number(document.body.dataset.revision) > after
    || document.querySelector("#roster [aria-pressed=true]") && document.querySelector("#options button")"""


def play_on(player):
    """Answer with the mouse, to the end of the battle."""
    player.wait_to_be_asked()
    while not player["outcome"]:
        with player.answering():
            answer(player)


def answer(player):
    question, dock = player["question"], player.page.locator("#dock")
    options = question.get("options", [])
    ready = [each["unit"] for each in options if each["intent"] in ("activate", "charge")]
    if question["kind"] in ("move", "point"):
        dock.locator("#options .primary").click()
    elif question["kind"] != "pick" or (question["least"], question["most"]) != (1, 1):
        dock.locator("#closing button").first.click()
    elif "unit" in question or question["rule"] == "Reactions" or not ready:
        eager = dock.locator("#options button:not([data-intent=pass], .group *)")
        eager.or_(dock.locator("#options .primary")).first.click()
    elif player["picture"]["phase"] == "movement" and player.places(ready[0]):
        _advance(player, ready[0])
    else:
        _use(player, ready[0])


def _advance(player, unit):
    revision, start = player["revision"], player.places(unit)[0]
    units = [each["id"] for each in player["picture"]["units"] if each["player"] != player["player"]]
    goal = min(
        (at for each in units for at in player.places(each)), key=lambda at: math.dist(at, start), default=(9, 9)
    )
    share = min(1, STRIDE / math.dist(start, goal))
    player.drag(start, [here + share * (there - here) for here, there in zip(start, goal, strict=True)])
    player.page.wait_for_function(IS_PAST, arg=[revision])
    if player["revision"] == revision:
        player.page.locator("#options button").first.click()


def _use(player, unit):
    """Select a unit, and have it attack or do the first thing that it is offered."""
    page, buttons, revision = player.page, player.page.locator("#options button"), player["revision"]
    if places := player.places(unit):
        player.click_at(places[0])
    elif page.locator("#roster [aria-pressed=true]").count() == 0:
        page.locator("#roster button").first.click()
    page.wait_for_function(IS_OFFERED, arg=[revision])
    if player["revision"] > revision:
        return
    if page.locator(".model.target").count():
        player.click_at(player.place_of(int(page.locator(".model.target").first.get_attribute("data-model"))))
    else:
        buttons.first.click()
