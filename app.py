"""Norm Ball Explorer, for `streamlit run app.py`."""

import streamlit as st

from explorer.hosts.server import app as server
from explorer.hosts.server import shell

app = st.App(shell.main, routes=server.routes(), lifespan=server.lifespan)
