"""Gathers every translatable sentence with Babel. `make messages` runs it to update catalogues."""

import ast
import io
import json
import re
import tomllib

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from explorer.ui.talks.talk import TOUR_WORDS
from tests.serving import ROOT

LOCALES = ROOT / "explorer/text/locales"
# The fields of a chapter that hold words for the student.
_WORDS = {
    "title",
    "text",
    "try",
    "question",
    "hint",
    "because",
    "otherwise",
    "label",
    "say",
    "unnamed",
}


def _python(file, keywords, *_, **__):
    """Babel's own extractor misses some calls that are nested in another call's arguments."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in keywords:
            texts = tuple(
                each.value if isinstance(each, ast.Constant) else None for each in node.args
            )
            if texts[0]:
                yield node.lineno, node.func.id, texts, []


def _javascript(file, *_, **__):
    """Babel's own extractor misses calls in the quoted attributes of a template literal."""
    literals = re.findall(r'\btr\(\s*("(?:[^"\\]|\\.)*")', file.read().decode())
    return [(0, None, json.loads(literal), []) for literal in literals]


def _chapter(file, *_, **__):
    def texts(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(value, dict | list):
                yield from texts(value)
            elif key in _WORDS:
                yield 0, None, value, []

    return texts(tomllib.load(file))


def _tour(file, *_, **__):
    talk = json.load(file)
    words = (scene[name] for scene in talk["scenes"] for name in TOUR_WORDS if name in scene)
    return [(0, None, text, []) for text in (talk["title"], *words)]


def extracted():
    catalogue = Catalog(
        project="Norm Ball Explorer", copyright_holder="The Norm Ball Explorer authors"
    )
    found = extract_from_dir(
        ROOT / "explorer",
        [
            ("**.py", _python),
            ("**.js", _javascript),
            ("**.toml", _chapter),
            ("**/talks/*.json", _tour),
        ],
        keywords={"tr": None, "ntr": (1, 2)},
    )
    for path, _, message, *_ in found:
        catalogue.add(message, locations=[(path, None)])
    for message in catalogue:
        # Templates use braces, so a per cent sign is only that.
        message.flags.discard("python-format")
    return catalogue


def catalogues():
    """Each language's .po file, by its code."""
    return {
        path.stem: pofile.read_po(io.BytesIO(path.read_bytes()))
        for path in sorted(LOCALES.glob("*.po"))
    }


def compiled():
    """The files that the product reads, as the .po files make them."""
    files, for_browser = {}, {}
    for code, catalogue in catalogues().items():
        mofile.write_mo(out := io.BytesIO(), catalogue)
        files[LOCALES / f"{code}.mo"] = out.getvalue()
        for_browser[code] = {
            message.id: message.string
            for message in catalogue
            if message.string and any(path.endswith(".js") for path, _ in message.locations)
        }
    files[ROOT / "explorer/ui/web/text/catalogues.js"] = (
        "// The browser's own sentences in each language. `make messages` writes this file.\n\n"
        "/** @type {Record<string, Record<string, string>>} */\n"
        f"export const CATALOGUES = {json.dumps(for_browser, ensure_ascii=False, indent=2)};\n"
    ).encode()
    return files


def update():
    """Writes the template, merges it into each language's .po file, and compiles those."""
    template = extracted()
    with (LOCALES / "messages.pot").open("wb") as file:
        pofile.write_po(file, template, width=100)
    for code, catalogue in catalogues().items():
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with (LOCALES / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
    for path, content in compiled().items():
        path.write_bytes(content)


if __name__ == "__main__":
    update()
