"""`show` and `figures`. What they need is imported when they are called."""

from __future__ import annotations

import json
from base64 import b64decode
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.text import in_language, tr

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from explorer.hosts.notebook.widget import ViewWidget


def show(link: str = "/") -> ViewWidget:
    """A view as a live notebook widget. It needs no server and no port.

    Parameters
    ----------
    link : str
        Any page's link, with or without its host. A bad setting raises a ValueError.

    Returns
    -------
    anywidget.AnyWidget
        Its `link` follows what the user does. Setting it shows another view.

    Examples
    --------
    >>> show("/?method=ridge&lam=2").link.split("&")[0]
    '/?method=ridge'
    """
    if not find_spec("anywidget"):
        raise ModuleNotFoundError(
            tr("show needs one more package: pip install anywidget"), name="anywidget"
        )
    from explorer.hosts.notebook.widget import ViewWidget

    return ViewWidget(link)


def figures(link: str = "/") -> list[Figure]:
    """A view's figures, to restyle or to save.

    Parameters
    ----------
    link : str
        Any page's link, with or without its host. A bad setting raises a ValueError.

    Returns
    -------
    list of plotly.graph_objects.Figure
        In the page's order. Each trace has a name, such as "ball" or "answer", to select it by.

    Examples
    --------
    >>> plane = figures("/?method=lasso&t=1")[0]
    >>> next(plane.select_traces({"name": "answer"})).x
    array([1.])
    """
    from plotly.graph_objects import Figure

    from explorer.hosts.export.shots import shot
    from explorer.ui.kit.language import language_of
    from explorer.ui.kit.layout import has_class, walk
    from explorer.ui.kit.page import Context
    from explorer.ui.kit.wire import to_json
    from explorer.ui.talks.talk import Scene

    with in_language(language_of(link) or "en"):
        scene = json.loads(to_json({"tree": shot(Scene(link), 0, Context())}), object_hook=_array)
    found, name = [], None
    for block in walk(scene["tree"]):
        # On the page, a panel's name may stand in a heading above its figure.
        if has_class(block, "heading"):
            name = next((each["kids"][0] for each in walk(block) if has_class(each, "key")), None)
        if "figure" in block:
            figure = Figure(block["figure"]).update_layout(template="none", meta=None)
            if name and not figure.layout.title.text:
                figure.update_layout(title_text=name, margin_t=40)
            found.append(figure)
            name = None
    return found


def _array(item: dict[str, Any]) -> Any:
    return np.frombuffer(b64decode(item["bdata"]), "<f8") if "bdata" in item else item
