"""Sentences are whole, reach the catalogue, and are translated only where a page shows them."""

import io
import pickle
import re
from gettext import GNUTranslations, NullTranslations

import pytest
from babel.messages import Catalog, mofile

from explorer import fit
from explorer.data.examples import EXAMPLES
from explorer.text import format_list, languages, ntr, tr, translate, translating
from explorer.ui.kit.layout import TITLE
from explorer.ui.pages import lessons
from explorer.ui.pages.shared.parameters import offered
from tests.messages import extracted
from tests.ui.frames import OPENINGS, Frame
from tests.ui.pages.test_course import PLACES

SPOKEN = ("aria-label", "title", "placeholder", "data-definition", "aria-valuetext")
# Names of columns, and of things that are the same in every language.
NAMES = {
    word
    for example in EXAMPLES.values()
    for name in example.load().columns
    for word in re.findall("[A-Za-z]+", name)
} | {"BIC", "RMSE", "Python", "scikit", "learn", "glmnet"}
VIEWS = [
    *(opening for opening in OPENINGS if opening[0] != "talks"),
    *(("", f"method={name}&{more}") for name in offered() for more in ("rho=0&lam=1", "lam=0.1")),
    *(("proof", f"step={step}&p={p}") for step in range(1, 6) for p in (1, 2, 0.5)),
    *(("learn", f"{link}&hint=on") for link, _ in PLACES),
    ("", "layout=pair&rho=7&what=1"),
    ("learn", "show=glossary"),
    *(("learn", f"show={show}&exercises=bic") for show in ("assign", "homework")),
    ("data", "method=group"),
    ("balls", "tab=three&ball=group"),
    ("why", "tab=ranking&rows=6&sets=20"),
    ("shrinkage", "layout=overlaid&plot=penalties&match=threshold"),
    ("talks", "talk=yours"),
]


class Blanked(NullTranslations):
    """A pseudo-locale: every letter becomes ×, apart from arguments' names and terms' keys."""

    def __init__(self, known):
        super().__init__()
        self.known = known

    def gettext(self, message):
        has_words = re.search("[A-Za-z]{2}", re.sub(r"\{.*?\}", "", message))
        assert message in self.known or not has_words, "Babel does not find this sentence"
        return re.sub(r"(\{[^}]*\}|\]\(\w+\))|[A-Za-z]", lambda m: m[1] or "×", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular)


@pytest.fixture(scope="module")
def templates():
    return Blanked(extracted())


@pytest.fixture
def blanked(templates):
    yield templates
    # The index keeps its names in every language.
    lessons._texts.cache_clear()


def seen(node):
    """Every piece of text in a frame that a reader or a screen reader is given."""
    if isinstance(node, str):
        yield node
    elif node["tag"] not in ("pre", "code"):
        yield from (str(node["attrs"].get(name, "")) for name in SPOKEN)
        if figure := node.get("figure"):
            layout = figure["layout"]
            titled = (layout, layout.get("xaxis", {}), layout.get("yaxis", {}))
            yield from (each.get("title", {}).get("text", "") for each in titled)
            yield from (text for trace in figure["data"] for text in trace.get("text", ()))
            yield from (each[key] or "" for each in node["handles"] for key in ("label", "hint"))
        for child in node["kids"]:
            yield from seen(child)


@pytest.mark.parametrize(("page", "link"), VIEWS)
def test_no_english_bypasses_the_catalogue(blanked, page, link, monkeypatch):
    monkeypatch.setattr(languages, "_catalogue", lambda code: blanked)
    frame = Frame(f"{link}&lang=zh", page=page)
    texts = [text for text in (*seen(frame.raw["tree"]), *frame.notes) if text != TITLE]
    assert any("×" in text for text in texts)
    names = NAMES | {name for name in re.findall("[a-z]+", link) if frame.notes}
    assert [text for text in texts if set(re.findall("[A-Za-z]{3,}", text)) - names] == []


def test_a_compiled_catalogue_reorders_arguments_and_has_its_own_plurals_and_lists():
    catalogue, file = Catalog("ja"), io.BytesIO()
    catalogue.add(("{who} has {count} zero.", "{who} have {count} zeros."), ("零{count}:{who}",))
    catalogue.add("{items} and {last}", "{items}と{last}")
    catalogue.add("Ridge", "リッジ")
    mofile.write_mo(file, catalogue)
    who = format_list([tr("Ridge"), "{x}"])
    said = pickle.loads(
        pickle.dumps(ntr("{who} has {count} zero.", "{who} have {count} zeros.", 2, who=who))
    )
    assert said == translate(said) == "Ridge and {x} have 2 zeros."
    with translating(GNUTranslations(io.BytesIO(file.getvalue()))):
        assert translate(said) == "零2:リッジと{x}"


def test_the_api_s_notes_and_errors_stay_english_and_can_be_translated_later(blanked):
    with translating(blanked):
        (note,) = fit([[1, 5], [2, 5], [4, 5]], [1, 2, 2], "ols").notes
        with pytest.raises(ValueError, match="lam must be") as refusal:
            fit([[1], [2]], [1, 2], "lasso", lam=-1)
        assert "is constant" in note
        assert "constant" not in translate(note)
        assert "must" not in translate(str(refusal.value))
