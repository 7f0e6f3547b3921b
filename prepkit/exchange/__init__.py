"""Exports, and the Text Mapper reader. Exports read the same editions as the booklet."""
