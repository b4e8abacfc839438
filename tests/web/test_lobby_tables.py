"""Keeping tables, and what the terrain editor asks of the server."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.engine.battles import TABLE
from tests.web.pages import Page, key_in, upload
from wartable.table.table_file import table_in
from wartable.table.table_writer import table_as_toml
from wartable.web.lobby.library import Library

YARD = replace(TABLE, name="Yard")
CROWDED = replace(YARD, terrain=(*YARD.terrain, YARD.terrain[0]))


def send(http, path, table, **params):
    return http.post(path, content=msgspec.json.encode(table), params=params)


def test_a_table_file_is_kept_listed_exported_and_deleted(http):
    key = key_in(upload(http, "/tables", "Yard.toml", table_as_toml(TABLE)))

    assert 'Yard40" by 36" · 2 pieces' in Page(http.get("/tables")).text
    assert table_in(http.get(f"/tables/{key}/file").content, "file") == YARD
    assert "Yard" not in http.post(f"/tables/{key}/delete").text


def test_a_file_that_is_no_table_is_named_with_the_cause(http):
    response = upload(http, "/tables", "notes.txt", "dear diary")

    assert response.status_code == 400
    assert "notes.txt: not valid TOML" in response.text


def test_a_table_is_saved_in_place_unless_a_piece_is_misplaced(server, http):
    key = send(http, "/tables/save", YARD).json()["key"]
    bare = replace(YARD, terrain=())

    assert send(http, "/tables/save", bare, key=key).json() == {"key": key}
    assert "overlap" in send(http, "/tables/save", CROWDED, key=key).json()["problem"]
    assert Library(server.site).tables.stock().sound == {key: bare}


def test_the_editor_is_told_which_piece_is_misplaced(http):
    assert send(http, "/tables/faults", YARD).json() == {}
    assert list(send(http, "/tables/faults", CROWDED).json()) == ["2"]


def test_a_table_is_generated_in_any_size_with_its_long_edge_first(http):
    table = http.get("/tables/generated", params={"width": 44, "depth": 60}).json()

    assert (table["width"], table["depth"], bool(table["terrain"])) == (60, 44, True)
    assert http.get("/tables/generated", params={"width": 10**6}).status_code == 400


@pytest.mark.parametrize("body", ["", "[1]", '{"terrain": [{}]}'])
def test_what_is_not_a_table_is_refused(http, body):
    assert http.post("/tables/save", content=body).status_code == 400


def test_a_board_is_generated_for_a_mission_in_the_size_and_with_the_ceiling_chosen(http):
    chosen = {"mission": "sector-control", "size": '24" by 24"', "ceiling": "no"}
    board, field = (http.get("/tables/generated", params=chosen | other).json() for other in ({}, {"mission": ""}))

    assert (board["width"], board["ceiling"], board["terrain"][0]["kind"]) == (24, False, "wall")
    assert (field["width"], field["ceiling"]) == (72, False)
