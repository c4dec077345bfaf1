"""Flat figures drawn without a browser: for saved files, the report and the index's thumbnails.

`plot.py` reads a Plotly figure, and `layout.py` places one or more on a sheet. `tikz.py` writes the
sheet as PGFPlots source. `shapes.py` reduces it to paths and text, for `svg.py` and `pdf.py`.
Lengths are in the page's pixels, in which a label's type is 15 high, and y runs downwards.
"""
