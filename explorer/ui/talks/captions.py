"""A caption: the user's text, in which `$…$` is a formula and `\\$` is a dollar sign.

The formula's markup goes into the page as it is, so only plain mathematics is typeset.
"""

import re
from functools import lru_cache
from itertools import accumulate

from explorer.text import InputError, tr, truncate
from explorer.ui.kit.blocks import Child, formula
from explorer.ui.kit.typeset import typeset

# Pandoc's rule, by which "$5 or $10" is no formula.
_PIECE = re.compile(r"\\\$|\$(?!\s)([^$\n]*[^\s$\\])\$(?!\d)")
_COMMANDS = """
alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
tau phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell infty partial
nabla frac sqrt sum prod int hat bar tilde vec dot overline left right langle rangle lVert rVert
lvert rvert min max arg log ln exp sin cos lim det mathrm mathbf mathbb mathcal boldsymbol text
operatorname top le leq ge geq lt gt ne neq approx sim propto equiv in notin subset to gets
leftarrow rightarrow mapsto Rightarrow iff pm mp times cdot cdots ldots dots mid quad qquad forall
exists odot prime star
"""
_ALLOWED = {*_COMMANDS.split(), *",;:! |{}"}
# Each level nearly doubles the typesetter's time.
_DEEPEST = 6
_NESTING = re.compile(r"[{}]|\\(?:left|right)(?![a-z])")
_FOREIGN = re.compile(r"""[^ -~α-ωΑ-Ω−≤≥≠∞·×]|[&"#%]""")


def caption_parts(caption: str) -> list[Child]:
    """Text and formulas. A formula that cannot be typeset stays as it was typed."""
    parts: list[Child] = []
    start = 0
    for piece in _PIECE.finditer(caption):
        parts.append(caption[start : piece.start()])
        try:
            parts.append(formula(_checked(piece[1])) if piece[1] else "$")
        except InputError:
            parts.append(piece[0])
        start = piece.end()
    return [*parts, caption[start:]]


def caption_problem(caption: str) -> str | None:
    """Why a formula in it is not typeset, if one is not."""
    try:
        for latex in filter(None, _PIECE.findall(caption)):
            _checked(latex)
    except InputError as error:
        return str(error)
    return None


def literal(text: str) -> str:
    """The caption that shows this text as it stands."""
    return text.replace("$", r"\$") if _PIECE.search(text) else text


@lru_cache(maxsize=128)
def _checked(latex: str) -> str:
    unknown = (
        f"\\{name}" for name in re.findall(r"\\([A-Za-z]+|.)", latex) if name not in _ALLOWED
    )
    if found := next(iter([*unknown, *_FOREIGN.findall(latex)]), None):
        raise InputError(tr("A formula cannot hold “{part}”.", part=truncate(found, 30)))
    if worded := re.search(r"\\text\w*\s*\{[^}]*([<>])", latex):
        raise InputError(tr("A formula cannot hold “{part}”.", part=worded[0]))
    steps = (1 if mark in ("{", r"\left") else -1 for mark in _NESTING.findall(latex))
    if max(accumulate(steps), default=0) > _DEEPEST:
        raise InputError(
            tr("A formula’s brackets may be nested {most} deep at most.", most=_DEEPEST)
        )
    plain = latex.replace("<", r"\lt ").replace(">", r"\gt ")
    try:
        typeset(plain)
    # The typesetter has no error of its own for LaTeX that it cannot read.
    except Exception:
        unread = tr("The formula “{latex}” cannot be read.", latex=truncate(latex, 40))
        raise InputError(unread) from None
    return plain
