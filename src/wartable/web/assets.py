"""The scripts and styles in `static/`, in forms that a page can carry inside itself."""

from base64 import b64encode
from importlib.resources import files

_STATIC = files("wartable.web") / "static"


def inlined_modules(*folders: str) -> dict[str, str]:
    """An import map's entries for the modules in some folders: each one's name, and itself as a `data:` URL.

    Such a URL has no folder to be relative to, so modules import each other as `wartable/FOLDER/NAME.js`.
    """
    return {
        f"wartable/{folder}/{module.name}": f"data:text/javascript;base64,{b64encode(module.read_bytes()).decode()}"
        for folder in folders
        for module in sorted((_STATIC / folder).iterdir(), key=lambda each: each.name)
        if module.name.endswith(".js")
    }


def inlined_styles(*folders: str) -> str:
    """The style sheets of some folders, as one."""
    return "\n".join((_STATIC / folder / "style.css").read_text(encoding="utf-8") for folder in folders)
