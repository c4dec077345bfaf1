"""Views in a notebook: a live widget, and plain Plotly figures."""
