"""The frozen types of a region, and its invariants."""
