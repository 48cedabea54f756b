"""What `recipes/` and `benchmarks/` share: the corpora, and the fitting that both of them run."""
