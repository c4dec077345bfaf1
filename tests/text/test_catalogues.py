"""Every language has every message, with the same arguments and the same glossary terms."""

import re
from concurrent.futures import ThreadPoolExecutor
from string import Formatter
from threading import Barrier

import pytest

from explorer.text import LANGUAGES, current_language, in_language, tr, translate
from explorer.ui.talks.talk import read_talk, tour, write_talk
from tests.messages import catalogues, compiled, extracted

TRANSLATED = sorted(set(LANGUAGES) - {"en"})


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def parts(*texts):
    arguments = {field[1:] for text in texts for field in Formatter().parse(text) if field[1]}
    return arguments, {key for text in texts for key in re.findall(r"\]\((\w+)\)", text)}


@pytest.fixture(scope="module")
def messages():
    return [message for message in extracted() if message.id]


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_has_a_translation_with_its_arguments_and_terms(code, messages):
    catalogue = catalogues()[code]
    given = {each.id: catalogue.get(each.id) for each in messages}
    assert [id for id, found in given.items() if not found or not all(forms(found.string))] == []
    assert [
        id for id, found in given.items() if parts(*forms(found.string)) != parts(*forms(id))
    ] == []
    assert len(catalogue) == len(messages), "Run `make messages` to drop the unused ones."


def test_the_compiled_catalogues_are_those_of_the_po_files():
    assert sorted(catalogues()) == TRANSLATED
    stale = [path.name for path, content in compiled().items() if path.read_bytes() != content]
    assert stale == [], "Run `make messages`."


def test_chinese_has_spaces_round_latin_words_alone():
    def said(method):
        return translate(tr("{method} keeps both coefficients.", method=method))

    with in_language("zh"):
        assert said(tr("Ridge")) == "岭回归保留两个系数。"
        assert said(tr("Lasso")) == "Lasso 保留两个系数。"
        assert said("价格 总计") == "价格 总计 保留两个系数。"


def test_two_threads_speak_different_languages_at_once():
    both = Barrier(2)

    def speak(code):
        with in_language(code):
            both.wait()
            said = current_language(), translate(tr("Ridge"))
            both.wait()
            return said

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(speak, ["en", "zh"])) == [("en", "Ridge"), ("zh", "岭回归")]


def test_the_tour_is_the_same_talk_in_chinese():
    with in_language("zh"):
        chinese = tour()
    assert read_talk(write_talk(chinese)) == chinese
    for scene, english in zip(chinese.scenes, tour().scenes, strict=True):
        assert (scene.link, scene.sweep) == (f"{english.link}&lang=zh", english.sweep)
        for field in ("title", "caption", "notes"):
            assert re.search("[一-鿿]", getattr(scene, field))
            assert not re.search("[一-鿿]", getattr(english, field))
