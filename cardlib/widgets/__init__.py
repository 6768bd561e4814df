"""The live table and the explorers. No rule lives here, or in their JavaScript."""

from importlib.metadata import version

from cardlib.errors import BadInput

if int(version("ipywidgets").split(".")[0]) < 8:
    raise BadInput(
        f"cardlib's widgets need ipywidgets 8 or later, but this Jupyter has "
        f"{version('ipywidgets')}: open the notebook on Binder, or with python start.py."
    )
