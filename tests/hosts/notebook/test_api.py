import doctest
import json
import subprocess
import sys
from urllib.parse import parse_qsl

import pytest
from pytest import approx

import explorer
from explorer.hosts.notebook import api
from tests.serving import ROOT


def test_figures_hold_the_answer_as_numbers_and_name_their_panels():
    plane = explorer.figures("http://localhost:8501/?b2=1.6")[0]
    (answer,) = plane.select_traces({"name": "answer"})
    assert (answer.x[0], answer.y[0]) == approx((0.7, 0.3))
    titles = [each.layout.title.text for each in explorer.figures("/shrinkage?methods=lasso,ridge")]
    assert titles == ["Lasso", "Ridge"]


@pytest.mark.parametrize("function", [explorer.show, explorer.figures])
def test_a_bad_link_is_refused(function):
    with pytest.raises(ValueError, match="rho must be"):
        function("/?rho=2")


def test_a_widget_keeps_its_link_whole_and_its_embed():
    widget = explorer.show("/proof/?step=2&bare=1&controls=z")
    path, _, query = widget.link.partition("?")
    assert path == "/proof"
    assert {("step", "2"), ("bare", "1"), ("controls", "z")} < set(parse_qsl(query))


def test_without_anywidget_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(api, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match="pip install anywidget"):
        explorer.show()


def test_importing_the_package_loads_no_page():
    code = "import sys, explorer; print(*{'explorer.ui', 'plotly', 'anywidget'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b""


def test_the_examples_run():
    assert doctest.testmod(api).failed == 0
    names = {}
    for cell in json.loads((ROOT / "examples/notebook.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert next(names["plane"].select_traces({"name": "ball"})).line.color == "crimson"
