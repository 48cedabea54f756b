"""Columns on an analysis: what is fit to quote, what is tied, what is relevant, what is felt."""
