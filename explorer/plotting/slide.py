"""Several figures as one, under a title and over a caption."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import Any

from explorer.plotting.axes import Figure
from explorer.plotting.marks import plain
from explorer.plotting.theme import FONT, Theme

_PADDING = 20


def slide(
    figures: Sequence[Figure],
    title: str,
    values: str,
    caption: str,
    size: tuple[int, int],
    theme: Theme,
) -> Figure:
    width, height = size
    lines = wrap(caption, width * 2 // 19)
    top, bottom = _PADDING + 44 * bool(title or values), _PADDING + 27 * len(lines)
    rows = 1 if len(figures) <= 4 else 2
    columns = ceil(len(figures) / rows)
    across, down = (width - 2 * _PADDING) / columns, (height - top - bottom) / rows
    words = [
        _text(f"<b>{plain(title)}</b>", 26, theme, x=0.025, y=0.975, xanchor="left", yanchor="top"),
        _text(plain(values), 24, theme, x=0.975, y=0.975, xanchor="right", yanchor="top"),
        _text("<br>".join(map(plain, lines)), 20, theme, x=0.5, y=0.02, yanchor="bottom"),
    ]
    data, layout = [], {}
    for index, figure in enumerate(figures):
        own, name = figure["layout"], str(index + 1) if index else ""
        left, upper = _PADDING + index % columns * across, height - top - index // columns * down
        margin = own["margin"]
        # Without the page's own font, labels in the right margin run wider.
        x = [(left + margin["l"]) / width, (left + across - 1.2 * margin["r"] - 8) / width]
        y = [(upper - down + margin["b"] + 6) / height, (upper - margin["t"]) / height]
        if "scene" in own:
            layout["scene"] = own["scene"] | {"domain": {"x": x, "y": y}}
            data += figure["data"]
            continue
        equal = {"scaleanchor": f"x{name}"} if "scaleanchor" in own["yaxis"] else {}
        layout[f"xaxis{name}"] = own["xaxis"] | {"domain": x, "anchor": f"y{name}"}
        layout[f"yaxis{name}"] = own["yaxis"] | {"domain": y, "anchor": f"x{name}"} | equal
        data += [trace | {"xaxis": f"x{name}", "yaxis": f"y{name}"} for trace in figure["data"]]
        place = {"xref": f"x{name} domain", "yref": f"y{name} domain", "yanchor": "bottom"}
        words.append(_text(own["title"]["text"], 17, theme, x=0.5, y=1, yshift=4, **place))
    frame = {
        "annotations": [each for each in words if each["text"]],
        "margin": dict.fromkeys("lrtb", 0),
        "font": {"family": FONT, "size": 13, "color": theme.muted, "shadow": theme.halo},
        "paper_bgcolor": theme.paper,
        "plot_bgcolor": theme.paper,
        "showlegend": False,
    }
    return {"data": data, "layout": layout | frame}


def _text(text: str, size: int, theme: Theme, **place: object) -> dict[str, Any]:
    font = {"size": size, "color": theme.ink}
    return {
        "text": text,
        "font": font,
        "showarrow": False,
        "xref": "paper",
        "yref": "paper",
        **place,
    }
