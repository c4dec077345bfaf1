"""Gathers every translatable sentence with Babel. `make messages` runs it to update catalogues."""

import ast
import tomllib

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from tests.serving import ROOT

LOCALES = ROOT / "explorer/text/locales"
# The fields of a chapter that hold words for the student.
_WORDS = {"title", "text", "try", "question", "hint", "because", "otherwise", "label", "say"}


def _python(file, keywords, *_, **__):
    """Babel's own extractor misses some calls that are nested in another call's arguments."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in keywords:
            texts = tuple(
                each.value if isinstance(each, ast.Constant) else None for each in node.args
            )
            if texts[0]:
                yield node.lineno, node.func.id, texts, []


def _chapter(file, *_, **__):
    def texts(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(value, dict | list):
                yield from texts(value)
            elif key in _WORDS:
                yield 0, None, value, []

    return texts(tomllib.load(file))


def extracted():
    catalogue = Catalog(
        project="Norm Ball Explorer", copyright_holder="The Norm Ball Explorer authors"
    )
    found = extract_from_dir(
        ROOT / "explorer",
        [("**.py", _python), ("**.js", "javascript"), ("**.toml", _chapter)],
        keywords={"tr": None, "ntr": (1, 2)},
    )
    for path, _, message, *_ in found:
        catalogue.add(message, locations=[(path, None)])
    for message in catalogue:
        # Templates use braces, so a per cent sign is only that.
        message.flags.discard("python-format")
    return catalogue


def update():
    """Writes the template, merges it into each language's .po file, and compiles those."""
    template = extracted()
    LOCALES.mkdir(exist_ok=True)
    with (LOCALES / "messages.pot").open("wb") as file:
        pofile.write_po(file, template, width=100)
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    update()
