"""reStructuredText, as docutils and Sphinx know it."""
