"""LaTeX to SVG outlines, which look the same everywhere and need no font, script or network."""

from functools import lru_cache
from threading import Lock
from xml.etree.ElementTree import tostring

from ziamath import zmath
from ziamath.config import config
from ziamath.tex import tex2mml

from explorer.text.symbols import renamed

# Shared glyph ids would collide when one page holds several formulas.
config.svg2 = False
config.precision = 1
EM = 40
# ziamath reads its font through one shared cursor, and frames may be drawn on several threads.
_typesetter = Lock()


class Latex:
    """A formula in a page's tree. Its markup is large, so it is sent only to those who lack it."""

    def __init__(self, latex: str) -> None:
        # `source` names it to the browser.
        self.latex = self.source = latex

    def markup(self) -> str:
        return typeset(self.latex)

    def in_current_symbol(self) -> "Latex":
        return Verbatim(renamed(self.latex))


class Verbatim(Latex):
    """A formula whose letters stay as they are: a user's own, or one that has been renamed."""

    def in_current_symbol(self) -> Latex:
        return self


class MathML(Verbatim):
    """A formula that the browser sets in its own fonts, which costs the server next to nothing."""

    def __init__(self, latex: str) -> None:
        self.latex, self.source = latex, f"%MathML {latex}"

    def markup(self) -> str:
        return mathml(self.latex)


def mathml(latex: str) -> str:
    return str(tex2mml(latex, inline=True))


@lru_cache(maxsize=512)
def typeset(latex: str) -> str:
    """An <svg> at the size and in the colour of the text round it, then MathML to be spoken."""
    with _typesetter:
        drawing = zmath.Latex(latex, size=EM, inline=True, color="currentColor").svgxml()
    _, top, width, height = (float(part) / EM for part in drawing.attrib["viewBox"].split())
    drawing.set("style", f"width: {width:.3f}em; vertical-align: {-top - height:.3f}em")
    drawing.set("aria-hidden", "true")
    spoken = f'<span class="spoken">{mathml(latex)}</span>'
    return tostring(drawing, encoding="unicode") + spoken
