"""Edition to PDF. WeasyPrint sets each block as a galley; the galleys are then pasted up on pages."""
