"""The explorer with no server: Python runs in the browser, in a static site or in one file."""
