"""Norm Ball Explorer, for `streamlit run app.py`."""

import streamlit as st

from explorer.ui import server, shell

app = st.App(shell.main, routes=server.routes(), lifespan=server.lifespan)
