"""Matplotlib figures as inline SVG, in colours that show on a dark screen and on paper."""

import io
import re
import threading
import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from markupsafe import Markup
from matplotlib import style
from matplotlib.figure import Figure

_P = ParamSpec("_P")

SIDES = "#3d86f0", "#f09a1a", "#1fa888", "#d98cc0"
"""Blue and amber differ in lightness as well as hue, and are told apart in every kind of colour blindness."""
GREY = "#8a93a3"
_LONGEST_LABEL = 30
_STYLE = {
    "svg.fonttype": "none",  # the browser sets the text, in whichever of its fonts has the letters
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": GREY,
    "grid.alpha": 0.25,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "savefig.transparent": True,
    **{f"axes.spines.{side}": False for side in ("top", "right", "left", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_ONE_AT_A_TIME = threading.Lock()
"""Matplotlib's settings are the whole process's."""


def chart(draw: Callable[_P, Figure]) -> Callable[_P, Markup]:
    """Makes a function that draws a figure give its `svg` element."""

    @wraps(draw)
    def as_svg(*args: _P.args, **kwargs: _P.kwargs) -> Markup:
        svg = io.StringIO()
        settings = _STYLE | {"svg.hashsalt": draw.__name__}
        with _ONE_AT_A_TIME, style.context(["default", settings]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does not support")
            draw(*args, **kwargs).savefig(svg, format="svg", metadata=_NO_METADATA)
        _, start, rest = svg.getvalue().partition("<svg ")
        return Markup(re.sub(r'<g id="[^"]*"', "<g", start + rest))  # every chart numbers its groups from 1

    return as_svg


def label(name: str) -> str:
    """A name that fits beside a chart. Its end is kept, since that may be the number that tells it apart."""
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 7]}\N{HORIZONTAL ELLIPSIS}{name[-6:]}"
