"""Every published figure's command. Each module's `run(corpora)` prints Markdown."""
