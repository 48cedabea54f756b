"""compend as a step in other libraries' pipelines. docs/pipelines.md is the manual."""
