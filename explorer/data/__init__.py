"""Tables as people save them, the example data, and the step from a table to a problem."""
