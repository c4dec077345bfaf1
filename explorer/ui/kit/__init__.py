"""What pages are made of: views, blocks, controls and typesetting."""
