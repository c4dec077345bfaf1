"""What the lessons compute from the solvers: simulations, influence and other views of a fit."""
