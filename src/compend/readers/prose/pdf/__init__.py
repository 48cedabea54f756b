"""PDF files, from their glyphs to lines, columns and paragraphs."""
