"""Talks: their file format, their scenes on a screen, and the page that edits them."""
