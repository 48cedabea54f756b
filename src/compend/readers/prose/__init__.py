"""Written documents, without what surrounds their prose."""
