from pathlib import Path

import pytest
from msgspec.structs import replace

from wartable.errors import BadInputError
from wartable.table.generator import generate_table, specimens
from wartable.table.pieces import stood_at
from wartable.table.table_file import faults_of, read_table, table_in
from wartable.table.table_writer import piece_entry, table_as_toml
from wartable.table.terrain import Table

SAMPLE = Path(__file__).parent / "samples" / "version-1.toml"


def read_back(table):
    return table_in(table_as_toml(table).encode(), "written.toml")


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_table_reads_back_the_same(seed):
    assert read_back(generate_table(seed)) == generate_table(seed)


def test_a_players_table_and_a_bare_one_read_back_the_same():
    assert read_back(read_table(SAMPLE)) == read_table(SAMPLE)
    assert read_back(Table(48.0, 48.0, name="Ash wastes")) == Table(48.0, 48.0, name="Ash wastes")


def test_every_specimen_can_be_put_on_a_table_under_any_name():
    for piece in specimens(seed=1):
        table = Table(terrain=(replace(stood_at(piece, (20, 20), 33), name='The "Old" \\ Mill'),))
        assert read_back(table) == table


def test_there_is_a_specimen_of_each_size_of_building():
    assert [piece.building for piece in specimens(seed=1) if piece.building] == ["small", "medium", "large"]


def test_each_misplaced_piece_has_its_own_fault():
    hall = specimens(seed=1)[0]
    entries = [piece_entry(stood_at(hall, at, 0)) for at in [(20, 20), (22, 20), (50, 30), (71, 20)]]

    faults = dict(faults_of(entries, Table()))

    assert list(faults) == [1, 3]
    assert "overlaps piece 1" in faults[1]
    assert "off the table" in faults[3]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("solids = []\nheight = 2", "Remove 'walls' and 'height'"),
        ("solids = [{ outline = [[0, 0], [9, 0], [0, 9]], top = 2 }]", "solid 1: it reaches outside"),
        (
            "solids = [{ outline = [[0, 0], [1, 0], [0, 1]], top = 2, bottom = 3 }]",
            "'bottom' takes numbers from 0 to 2",
        ),
    ],
)
def test_bad_solids_are_explained(keys, message):
    with pytest.raises(BadInputError, match=message):
        table_in(f'[[piece]]\nkind = "ruins"\nat = [20, 20]\n{keys}'.encode(), "bad.toml")
