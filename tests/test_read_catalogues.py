from scripts.read_catalogues import report

WEAPON = {"Range": '24"', "Type": "Macro 2", "S": "4", "AP": "", "D": "D3", "Abilities": "It is loud."}


def test_values_are_counted_apart_from_prose_and_the_rest_are_named(tmp_path):
    cells = "".join(f'<characteristic name="{name}">{value}</characteristic>' for name, value in WEAPON.items())
    (tmp_path / "guns.cat").write_text(f'<catalogue><profile typeName="Weapon">{cells}</profile></catalogue>')
    (system := tmp_path / "game.gst").write_text('<gameSystem name="Warhammer 40,000 8th Edition"/>')

    assert list(report(system)) == [
        f"{tmp_path} (wh40k8): 3 of 4 values understood, 75.00%",
        "  not counted: 1 cells of prose or headings, and 1 empty ones",
        "     1 Weapon: Type: 'Macro 2' x1",
    ]
