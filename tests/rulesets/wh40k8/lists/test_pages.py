"""An army of this edition in the terminal and in the lobby's forms."""

import pytest
from rich.console import Console

from tests.rulesets.wh40k8.lists.papers import FILE, army_file
from tests.web.hosting import Server
from tests.web.pages import Page, key_in, upload
from wartable.cli.army_cards import army_sheet
from wartable.rulesets.armies import rule_uses
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library
from wartable.web.lobby.unit_form import Draft


def test_the_terminal_shows_keywords_tracks_resources_and_readings():
    console = Console(width=200, record=True)
    console.print(army_sheet(army_file(), rule_uses(army_file()), command_points=7))
    shown = " ".join(console.export_text().split())

    assert "Power Level 13, 7 Command Points, 50 reinforcement points" in shown
    assert "Vehicle, Fly" in shown
    assert 'W 1-5 M 20"-30" BS 4+' in shown
    assert "Stubborn Morale modifier (-1)" in shown


def test_saving_each_of_an_armys_forms_loses_nothing(tmp_path):
    with Server(tmp_path) as server, server.http(follow_redirects=True) as http:
        key = key_in(upload(http, "/armies", "patrol.toml", FILE.encode()))
        for form in ("units/0", "units/1", "details"):
            path = f"/armies/{key}/{form}"
            page = Page(http.post(path, data=Page(http.get(path)).fields).raise_for_status())

        assert Library(server.site).army(key) == army_file()
    assert "Power Level 13" in page.text
    assert "How its abilities were read" in page.text


@pytest.mark.parametrize("index", [0, 1])
def test_a_unit_in_an_address_keeps_its_models_and_weapons(index):
    draft = Draft.of(army_file(), index)
    again = Draft.typed(Fields(draft.fields()))

    assert (again.unit.models, again.weapons) == (draft.unit.models, draft.weapons)
