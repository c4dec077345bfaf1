"""Views and talks as files: pictures, animations, and HTML that works offline."""
