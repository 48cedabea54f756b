"""Methods: each turns analysed text into a problem for the solvers."""
