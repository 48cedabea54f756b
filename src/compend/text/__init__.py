"""Text, analysed once: its language, its sentences with their offsets, and their terms."""
