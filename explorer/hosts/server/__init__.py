"""The Streamlit server: its shell, routes, uploads and worker processes."""
