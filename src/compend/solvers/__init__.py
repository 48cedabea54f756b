"""Solvers: they pick and order candidates, and know nothing about text."""
