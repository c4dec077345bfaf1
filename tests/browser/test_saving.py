import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import latex
from tests.browser.test_site import await_python, static_host
from tests.serving import free_port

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


def texts(screen):
    return [text.text for text in ElementTree.parse(saved(screen, "SVG")).iter(f"{SVG}text")]


def test_the_caption_the_formula_the_width_and_the_background_are_chosen(visit):
    screen = visit("/?rho=0&lam=1")
    dialog = preview(screen)
    dialog.get_by_label("The caption’s words").fill("<b>Mine</b>")
    assert {"<b>Mine</b>", "OLS", "minimize "} <= {*texts(screen)}
    widths = []
    for width in ("8.5", "16"):
        dialog.get_by_label("Width").select_option(width)
        widths.append(float(ElementTree.parse(saved(screen, "SVG")).getroot().get("width")))
    assert widths[1] > 1.6 * widths[0]
    dialog.get_by_label("Caption", exact=True).uncheck()
    dialog.get_by_label("Formula", exact=True).uncheck()
    assert not {"<b>Mine</b>", "minimize "} & {*texts(screen)}
    dialog.get_by_label("Transparent background").check()
    assert (pixels(screen)[..., 3] == 0).mean() > 0.5


def test_two_panels_with_retyped_labels_are_saved_in_grey_as_pdf_and_tikz(visit):
    screen = visit("/?layout=pair")
    dialog = preview(screen)
    expect(dialog.get_by_label("The caption’s words")).to_have_value(re.compile(r"^Ridge: \("))
    dialog.get_by_role("group", name="Panels").get_by_role("checkbox").last.check()
    for switch in ("Titles", "Numbers", "Formula", "Caption"):
        dialog.get_by_label(switch, exact=True).uncheck()
    dialog.get_by_label("Grey").check()
    dialog.get_by_text("Retype the labels").click()
    dialog.get_by_label("Words for the label “β₁”").fill("")
    dialog.get_by_label("Words for the label “β₁”").press_sequentially("slope\n")
    assert saved(screen, "TikZ").read_text("utf-8").count("xlabel={slope}") == 2
    pdf = saved(screen, "PDF").read_bytes()
    assert (latex.text(pdf).count("slope"), np.ptp(latex.pixels(pdf), axis=2).max()) == (2, 0)


def test_a_3d_scene_says_why_it_is_no_pdf(visit):
    screen = visit("/balls?tab=three")
    expect(preview(screen)).to_contain_text("A 3-D scene cannot")
    expect(screen.button("TikZ")).to_be_disabled()


def test_the_static_site_saves_pdf_and_tikz(visit, site):
    with static_host(site.parent, free_port()) as (address, _):
        screen = visit(f"{address}/class/?layout=pair&symbol=w")
        await_python(screen.page)
        preview(screen)
        assert "xlabel={$w_{1}$}" in saved(screen, "TikZ").read_text("utf-8")
        assert "w₁" in latex.text(saved(screen, "PDF").read_bytes())
