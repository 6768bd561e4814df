"""The design lab's settings and tabs. `design_lab.py`, a folder up, puts them together."""
