"""Words as LaTeX that needs no package. Text stays text, whatever characters it holds."""

import re
import unicodedata

from explorer.plotting.drawing.words import Math, Words

_SPECIAL = {
    **{each: "\\" + each for each in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''"},
    **{"’": "'", "‘": "`", "“": "``", "”": "''", "…": r"\dots{}", "\n": r"\\{}"},
}
_SYMBOLS = dict(
    zip(
        "−×·±≤≥≠≈∞∂√Σ‖→←○●",
        [
            r"-",
            r"\times",
            r"\cdot",
            r"\pm",
            r"\le",
            r"\ge",
            r"\ne",
            r"\approx",
            r"\infty",
            r"\partial",
            r"\surd",
            r"\Sigma",
            r"\|",
            r"\to",
            r"\gets",
            r"\circ",
            r"\bullet",
        ],
        strict=True,
    )
)
_SYMBOLS |= {"°": r"^\circ", "ᵀ": r"^\top", "ŷ": r"\hat y", "′": "'", "λ": r"\lambda"}
_SYMBOLS |= {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower()
    for letter in "αβγδεζηθικμνξπρστυφχψω"
}
_SYMBOLS |= {letter: "\\" + unicodedata.name(letter).split()[-1].title() for letter in "ΓΔΘΞΠΦΨΩ"}
_SYMBOLS |= {"Λ": r"\Lambda", "∝": r"\propto", "½": r"\frac12", "₊": "_+"}
_SYMBOLS |= {"∛": r"{}^3\!\surd", "◇": r"\diamond"}
_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_DIGITS = str.maketrans(_LOWERED + _RAISED, "0123456789" * 2 + "-")
_MATHEMATICAL = re.compile(f"[{_LOWERED}]+|[{_RAISED}]+|[{''.join(_SYMBOLS)}]")
# A word that could stand in a formula: no two Latin letters together, and nothing special to TeX.
_TERM = re.compile(rf"(?:[A-Za-z](?![A-Za-z\d]|\.[a-z])|[\d.,:=+<>|/()]|{_MATHEMATICAL.pattern})+")
# Commands of the typesetter or of amsmath, and what plain LaTeX has in their place.
_PLAIN = {"lt": "<", "gt": ">", "lVert": r"\|", "rVert": r"\|", "lvert": "|", "rvert": "|"}
_PLAIN |= {"text": r"\mbox", "operatorname": r"\mathrm", "mathbb": r"\mathbf"}
_PLAIN |= {"boldsymbol": r"\mathbf", "tfrac": r"\frac", "dfrac": r"\frac"}


def latex(words: Words) -> str:
    return "".join(_formula(part) if isinstance(part, Math) else _text(part) for part in words)


def _formula(math: Math) -> str:
    worded = re.sub(
        r"\\text\s*\{([^{}]*)\}",
        lambda found: rf"\mbox{{{_escaped(found[1])}}}",
        math.latex.replace(r"\text{−}", "{-}"),
    )
    plain = re.sub(r"\\([A-Za-z]+)", lambda found: _PLAIN.get(found[1], found[0]), worded)
    return f"${_in_math(plain)}$"


def _text(text: str) -> str:
    """Symbols, and runs of words such as “λ = 0.5”, are set as mathematics."""
    pieces: list[str] = []
    terms: list[str] = []
    for word in [*text.split(" "), None]:
        if word is not None and _TERM.fullmatch(word) and word not in ("a", "A", "I"):
            terms.append(word)
            continue
        run, terms = " ".join(terms), []
        if _MATHEMATICAL.search(run) or re.search("[A-Za-z=]", run):
            formula = run.rstrip(",:.")
            pieces.append(f"${_in_math(formula)}${run[len(formula) :]}")
        elif run:
            pieces.append(_escaped(run))
        if word is not None:
            pieces.append(_escaped(word))
    return " ".join(pieces)


def _escaped(word: str) -> str:
    plain = "".join(_SPECIAL.get(each, each) for each in word if each.isprintable() or each == "\n")
    return _MATHEMATICAL.sub(lambda found: f"${_in_math(found[0])}$", plain).replace("$$", "${}$")


def _in_math(formula: str) -> str:
    def written(found: re.Match[str]) -> str:
        if found[0] in _SYMBOLS:
            return _SYMBOLS[found[0]] + " " * formula[found.end() :][:1].isalpha()
        return f"{'_' if found[0][0] in _LOWERED else '^'}{{{found[0].translate(_DIGITS)}}}"

    # TeX takes no second script of one kind on the same base.
    seams = f"(?<=[{_RAISED}°ᵀ])(?=[°ᵀ′])|(?<=[°ᵀ])(?=[{_RAISED}])|(?<=[{_LOWERED}])(?=₊)"
    formula = re.sub(seams, "{}", formula)
    # A script with nothing before it gets an empty base, or it could double an earlier one.
    return re.sub(r"(?<= )(?=[_^])", "{}", _MATHEMATICAL.sub(written, formula))
