"""Many records, one line of JSON each, here or on a cluster. docs/batch.md is the manual."""
