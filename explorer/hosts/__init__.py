"""The places where frames are served."""
