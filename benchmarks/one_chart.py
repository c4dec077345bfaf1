"""The peer for starting and for switching pages: a Streamlit app with one chart on each."""

import streamlit as st


def chart(name: str) -> st.Page:
    figure = {"data": [{"y": [1, 3, 2]}], "layout": {"title": {"text": name}}}
    return st.Page(lambda: st.plotly_chart(figure), title=name, url_path=name)


st.navigation([chart("first"), chart("second")], position="top").run()
