"""A folder a page. A page never imports another; what two pages use is in `shared`."""
