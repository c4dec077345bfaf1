"""A talk's words: the user's text, in which `$…$` and `$$…$$` are formulas, and `\\$` is a dollar.

The formula's markup goes into the page as it is, so only plain mathematics is typeset.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, fromstring

from explorer.text import InputError, tr, truncate
from explorer.ui.kit.blocks import Child, tag
from explorer.ui.kit.typeset import Latex, MathML, Verbatim, mathml, typeset

# Pandoc's rule, by which "$5 or $10" is no formula.
_PIECE = re.compile(r"\\\$|\$\$([^$]*[^\s$][^$]*)\$\$|\$(?!\s)([^$\n]*[^\s$\\])\$(?!\d)")
_COMMANDS = """
alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
tau phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell infty partial
nabla frac sqrt sum prod int hat bar tilde vec dot overline left right langle rangle lVert rVert
lvert rvert min max arg log ln exp sin cos lim det mathrm mathbf mathbb mathcal boldsymbol text
operatorname top le leq ge geq lt gt ne neq approx sim propto equiv in notin subset to gets
leftarrow rightarrow mapsto Rightarrow iff pm mp times cdot cdots ldots dots mid quad qquad forall
exists odot prime star displaystyle
"""
_ALLOWED = {*_COMMANDS.split(), *",;:! |{}"}
_FOREIGN = re.compile(r"""[^ -~α-ωΑ-Ω−≤≥≠∞·×]|[&"#%]|\^\^""")
_LONGEST_FORMULA = 600
# For all the formulas of one text, in symbols laid out. That is about a fifth of a second, for
# which every other visitor's new formulas would wait.
_MOST_WORK = 3000


def caption_parts(caption: str) -> list[Child]:
    """Text and formulas. A formula that cannot be typeset stays as it was typed."""
    return [_block(part) for part, _ in _parts(caption, Verbatim)]


def note_parts(text: str) -> list[Child]:
    """The same for text off the stage, whose formulas the browser sets. There may be many."""
    return [_block(part) for part, _ in _parts(text, MathML)]


def note_html(text: str) -> str:
    parts = (part for part, _ in _parts(text, MathML))
    return "".join(escape(part) if isinstance(part, str) else part.markup() for part in parts)


def caption_problem(caption: str) -> str | None:
    """Why a formula in it is not typeset, if one is not."""
    return next((problem for _, problem in _parts(caption, Verbatim) if problem), None)


def literal(text: str) -> str:
    """The caption that shows this text as it stands."""
    return text.replace("$", r"\$") if _PIECE.search(text) else text


def _block(part: str | Latex) -> Child:
    if isinstance(part, str):
        return part
    apart = part.latex.startswith(r"\displaystyle")
    return tag("span", "formula apart" if apart else "formula") | {"latex": part}


def _parts(text: str, kind: type[Latex]) -> Iterator[tuple[str | Latex, str | None]]:
    """Each piece of text or formula, and why it is text if it was meant as a formula."""
    start, work = 0, 0
    for piece in _PIECE.finditer(text):
        yield text[start : piece.start()], None
        start = piece.end()
        if not (piece[1] or piece[2]):
            yield "$", None
            continue
        try:
            latex, more = _checked(piece[2] or rf"\displaystyle {' '.join(piece[1].split())}")
            if kind is Verbatim:
                if work + more > _MOST_WORK:
                    raise InputError(tr("These formulas are too long, or too deeply nested."))
                work += more
                _try_typesetting(latex)
            yield kind(latex), None
        except InputError as error:
            yield piece[0], str(error)
    yield text[start:], None


@lru_cache(maxsize=512)
def _checked(latex: str) -> tuple[str, int]:
    """The formula as the typesetter takes it, and the work that it would be."""
    unknown = (
        f"\\{name}" for name in re.findall(r"\\([A-Za-z]+|.)", latex) if name not in _ALLOWED
    )
    if found := next(iter([*unknown, *_FOREIGN.findall(latex)]), None):
        raise InputError(tr("A formula cannot hold “{part}”.", part=truncate(found, 30)))
    if worded := re.search(r"\\text\w*\s*\{[^}]*([<>])", latex):
        raise InputError(tr("A formula cannot hold “{part}”.", part=worded[0]))
    if len(latex) > _LONGEST_FORMULA:
        raise InputError(tr("These formulas are too long, or too deeply nested."))
    grouping = re.sub(r"\\.", "", latex)
    if grouping.count("{") != grouping.count("}"):
        raise _unreadable(latex)
    plain = latex.replace("<", r"\lt ").replace(">", r"\gt ")
    try:
        return plain, _work(fromstring(mathml(plain)))
    # The converter has no error of its own for LaTeX that it cannot read.
    except Exception:
        raise _unreadable(latex) from None


def _work(element: Element) -> int:
    """ziamath lays each row out twice, once to find its height. So each level doubles the work."""
    inside = sum(map(_work, element))
    is_row = element.tag.endswith(("math", "mrow", "mstyle", "mpadded", "mphantom"))
    return max(len(element.text or ""), 1) + inside * (2 if is_row else 1)


def _try_typesetting(latex: str) -> None:
    try:
        typeset(latex)
    # Nor has the typesetter.
    except Exception:
        raise _unreadable(latex) from None


def _unreadable(latex: str) -> InputError:
    return InputError(tr("The formula “{latex}” cannot be read.", latex=truncate(latex, 40)))
