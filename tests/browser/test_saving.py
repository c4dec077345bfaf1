from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

SVG = "{http://www.w3.org/2000/svg}"


def preview(screen):
    screen.page.locator(".picture").first.hover()
    screen.button("Save this figure").first.click()
    return screen.page.get_by_role("dialog")


def saved(screen, kind):
    with screen.page.expect_download() as download:
        screen.button(kind).click()
    return download.value.path()


def pixels(screen):
    with Image.open(saved(screen, "PNG")) as picture:
        return np.array(picture.convert("RGBA"))


@pytest.mark.parametrize("link", ["/?rho=0&lam=1", "/balls?tab=three"])
def test_a_saved_figure_is_cropped_to_its_ink(visit, link):
    screen = visit(link)
    preview(screen).get_by_label("Caption", exact=True).uncheck()
    picture = pixels(screen)
    ink = (picture != 255).any(axis=2)
    assert (max(ink.shape), picture[..., 3].min()) == (1920, 255)
    assert (np.ptp(picture[..., :3], axis=2) > 40).mean() > 0.01
    for axis in (0, 1):
        inked = np.flatnonzero(ink.any(axis=axis))
        assert 0.9 < np.ptp(inked) / ink.shape[1 - axis] < 0.99


def test_the_caption_the_formula_the_type_and_the_background_are_chosen(visit):
    screen = visit("/?rho=0&lam=1")
    dialog = preview(screen)

    def drawing():
        root = ElementTree.parse(saved(screen, "SVG")).getroot()
        words = {text.text: text for text in root.iter(f"{SVG}text")}
        return words, len(root.findall(f"{SVG}svg"))

    dialog.get_by_label("The caption’s words").fill("<b>Mine</b>")
    words, parts = drawing()
    assert {"<b>Mine</b>", "OLS"} <= words.keys()
    dialog.get_by_label("Text size").select_option("Large")
    assert " 22px " in drawing()[0]["<b>Mine</b>"].get("style")
    dialog.get_by_label("Caption", exact=True).uncheck()
    dialog.get_by_label("Formula").uncheck()
    words, fewer = drawing()
    assert ("<b>Mine</b>" in words, fewer < parts) == (False, True)
    dialog.get_by_label("Transparent background").check()
    assert (pixels(screen)[..., 3] == 0).mean() > 0.5


def test_a_saved_figure_has_the_formula_and_the_caption_that_are_true_of_it(visit):
    screen = visit("/?layout=pair")
    words = preview(screen).get_by_label("The caption’s words")
    assert words.input_value().startswith("Ridge: (")
    words.fill("one\ntwo")
    texts = [text.text for text in ElementTree.parse(saved(screen, "SVG")).iter(f"{SVG}text")]
    assert texts[-2:] == ["one", "two"]

    screen.open(screen.page.url.partition("?")[0] + "proof?step=4&z=0.5")
    holds = screen.page.locator(".case[aria-current] .formula svg").get_attribute("viewBox")
    preview(screen)
    formula = ElementTree.parse(saved(screen, "SVG")).getroot().findall(f"{SVG}svg")[-1]
    assert formula.get("viewBox") == holds
