"""A link that an older release wrote keeps what its user saw. A new link holds every setting."""

from urllib.parse import parse_qsl

import pytest

from explorer.ui.navigation import PAGES
from explorer.ui.pages.registry import parse_link
from tests.ui.frames import Frame
from tests.ui.pages.data_frames import RELEASED


@pytest.mark.parametrize(
    ("link", "seen"),
    [
        ("/shrinkage?tab=flaw&b1=3&b2=-1&rho=0.9&lam=1", {"scale": "1"}),
        ("/shrinkage?tab=flaw", {"scale": "2"}),
        ("/choose?tab=folds&fold=4&lam=20&seed=1", {"useless": "0"}),
        ("/choose?tab=folds", {"useless": "40"}),
        (f"/data?data=prostate&{RELEASED}", {"base": "first", "grid": "full", "rule": "1se"}),
        (f"/data?data=prostate&{RELEASED}&grid=short", {"grid": "auto"}),
        ("/data?tab=table", {"data": "mice", "pick": "text", "base": "commonest", "grid": "auto"}),
        ("/data?tab=table&target=lcavol", {"data": "prostate"}),
    ],
)
def test_an_older_link_keeps_its_values_and_a_short_one_gets_today_s(link, seen):
    path, query = link[1:].split("?")
    page, view = parse_link(link)
    for written in (Frame(query, page=path).link, page.link(view)):
        assert seen.items() <= dict(parse_qsl(written)).items()


@pytest.mark.parametrize("path", ["data", "choose", "shrinkage"])
def test_a_link_written_today_holds_every_value_and_is_not_taken_for_an_older_one(path):
    page = PAGES[path]
    for opening in page.openings():
        view = page.open(opening)[0]
        assert parse_link(f"/{path}?{page.link(view)}")[1] == view
    written = dict(parse_qsl(PAGES["data"].link(PAGES["data"].open("")[0])))
    assert {"rule", "seed", "folds", "grid", "base", "transform"} <= {*written}
