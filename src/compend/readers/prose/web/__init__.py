"""HTML and Markdown, read as a browser shows them."""
