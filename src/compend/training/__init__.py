"""Fitting each method's weights to records."""
