"""From an edition to pictures: hex maps, floor plans and town plans, in points."""
