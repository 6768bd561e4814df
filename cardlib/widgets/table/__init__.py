"""The live table and its panels. `live_table.py` puts them together."""
