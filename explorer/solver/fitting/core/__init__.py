"""What every family of solver shares: the least-squares problem, and the solver interface."""
