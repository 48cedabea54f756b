"""Methods that summarize reviews by their opinions."""
