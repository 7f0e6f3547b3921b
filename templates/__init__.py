"""Jinja templates and CSS, one file for each kind of page."""
