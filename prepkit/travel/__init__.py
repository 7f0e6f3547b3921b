"""Costs, days and routes. A travel system is data: nothing here knows one by name."""
