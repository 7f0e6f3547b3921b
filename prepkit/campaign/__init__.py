"""The campaign folder, and what is done to it."""
