"""What the GM sees and what the players see. Renderers get these, and never the region."""
