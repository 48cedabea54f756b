"""Summaries made of quotations: every sentence cited, the budget never exceeded."""
