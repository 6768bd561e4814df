"""The live table. `live_table.py` puts a board and its panels together.

A `GameInPlay` has the `Players`, a `Timeline` of every line of play, and who may see what. The
`Board` takes clicks from the browser, looks them up in `offers`, and answers with a `repaint`.
"""
