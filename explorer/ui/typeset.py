"""LaTeX to SVG outlines, which look the same everywhere and need no font, script or network."""

from functools import lru_cache

from ziamath.config import config
from ziamath.tex import tex2mml
from ziamath.zmath import Latex

# Shared glyph ids would collide when one page holds several formulas.
config.svg2 = False
config.precision = 1
EM = 40


@lru_cache(maxsize=512)
def typeset(latex: str) -> str:
    """An <svg> with `EM` units to the em, in the colour of the text, then MathML to be spoken."""
    drawn = Latex(latex, size=EM, inline=True, color="currentColor").svg()
    spoken = f'<span class="spoken">{tex2mml(latex, inline=True)}</span>'
    return drawn.replace("<svg ", '<svg aria-hidden="true" ', 1) + spoken
