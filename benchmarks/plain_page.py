"""The peer: the same picture as a plain Streamlit page would draw it, about 2 MB a frame."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from explorer import solve_plane

b2 = st.slider("OLS", -1.0, 2.0, 0.9)
axis = np.linspace(-3.5, 3.5, 300)
x, y = np.meshgrid(axis, axis)
loss = (x - 2) ** 2 - 1.2 * (x - 2) * (y - b2) + (y - b2) ** 2
coef = solve_plane((2, b2), "lasso", rho=-0.6, t=1).coef
lines = {"x": axis, "y": axis, "showscale": False, "contours_coloring": "lines"}
figure = go.Figure(
    [
        go.Contour(z=loss, **lines),
        go.Contour(z=np.abs(x) + np.abs(y), contours={"start": 1, "end": 1}, **lines),
        go.Scatter(x=[2, coef[0]], y=[b2, coef[1]], mode="markers"),
    ]
)
st.plotly_chart(figure)
