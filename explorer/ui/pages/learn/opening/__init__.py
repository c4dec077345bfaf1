"""The pictures of the course's opening, from a wild curve to a zero at a corner.

One example runs through them all, with no symbols. They are a page of their own, which only the
course shows: `steps.toml` takes its steps from them as a chapter does from a lesson.
"""

from dataclasses import replace

from explorer.plotting.opening import DAYS, PLANE
from explorer.text import tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.pages.learn.opening.pictures import PICTURES, style_of
from explorer.ui.pages.learn.opening.view import LARGEST_BUDGET, OpeningView
from explorer.ui.pages.shared.samples import dragged_point, with_value

# Much of the track goes to the budgets that calm the curve.
_BUDGET = Scale(((0, 0), (0.55, 42), (1, LARGEST_BUDGET)), decimals=0)
_GROWTH = Scale.even(0, 100, decimals=0)
_BALLS = {"ridge": tr("Circle: ridge"), "lasso": tr("Diamond: the lasso")}
# A finger this near an axis is on it.
_SNAP = 0.8


class Opening(Page[OpeningView]):
    path = "opening"
    title = tr("Start here")
    view = OpeningView

    def sliders(self, view: OpeningView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("t", tr("the budget"), _BUDGET, view.t),
            Slider("grow", tr("% grown"), _GROWTH, view.grow),
        )

    def act(self, view: OpeningView, action: Action, context: Context) -> OpeningView:
        if (day := dragged_point(action.name, len(view.y))) is not None:
            sales = drag_target(action, (0, view.y[day]), DAYS._replace(bottom=0, top=160))[1]
            return replace(view, y=with_value(view.y, day, float(round(sales))))
        if action.name == "ols":
            b1, b2 = drag_target(action, (view.b1, view.b2), PLANE)
            return replace(view, b1=b1, b2=b2)
        if action.name == "yours":
            point = drag_target(action, (view.tilt, view.bend), PLANE)
            tilt, bend = (0.0 if action.point and abs(b) < _SNAP else b for b in point)
            return replace(view, tilt=tilt, bend=bend)
        return super().act(view, action, context)

    def draw(self, view: OpeningView, context: Context) -> Block:
        theme = context.theme
        colours = {method: style_of(theme, method).colour for method in _BALLS}
        ball = controls.choice(tr("The budget’s shape"), "method", _BALLS, view.method, colours)
        return layout.body(PICTURES[view.picture](view, theme), layout.rail(ball))
