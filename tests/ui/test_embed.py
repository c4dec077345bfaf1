import pytest

from tests.ui.frames import OPENINGS, Frame


@pytest.mark.parametrize(("page", "tab"), [each for each in OPENINGS if each[0] != "talks"])
def test_a_bare_view_has_the_page_s_figures_and_no_controls(page, tab):
    whole, bare = Frame(tab, page=page), Frame(f"{tab}&bare=1", page=page)
    assert (bare.link, bare.notes) == (f"{whole.link}&bare=1", [])
    assert bare.figures.keys() == whole.figures.keys()
    assert not bare.find("type", "range")


def test_an_embed_outlasts_an_action_and_names_a_control_that_it_lacks():
    frame = Frame("bare=1&controls=method,t,size", {"name": "t", "text": "0.5"})
    assert frame.link.endswith("&bare=1&controls=method,t,size")
    assert frame.coef == [0.5, 0]
    assert [block["attrs"]["data-name"] for block in frame.find("type", "range")] == ["t"]
    assert frame.find("data-text", "ridge")
    assert frame.notes[0].startswith("This view has no control “size”.")
