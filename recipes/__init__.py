"""How the shipped weights are fitted. Each module's `fit(corpora)` returns models by name."""
