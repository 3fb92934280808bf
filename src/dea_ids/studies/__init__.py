"""Which experiments each paper needs, as data."""
