"""Checks that hold for every view of every page. `python -m tests.truth 3000` is a long run."""
