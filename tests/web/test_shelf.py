from wartable.web.lobby.shelf import Shelf


def test_a_file_is_understood_again_only_when_it_has_changed(tmp_path):
    understood = []

    def read(content, _source):
        understood.append(content)
        return content.decode()

    shelf = Shelf(tmp_path, "table", read, str)
    for name in ("hills", "ruins"):
        (tmp_path / f"{name}.toml").write_text(name, "utf-8")
    shelf.stock()
    (tmp_path / "hills.toml").write_text("woods", "utf-8")

    assert shelf.stock().sound == {"hills": "woods", "ruins": "ruins"}
    assert understood == [b"hills", b"ruins", b"woods"]
