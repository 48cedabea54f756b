"""Summarizing as a service, with a page to try it on. docs/serving.md describes it."""
