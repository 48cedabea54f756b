"""Rows of cells, from CSV, spreadsheets, Parquet and JSON."""
