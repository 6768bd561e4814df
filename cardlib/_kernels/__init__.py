"""The stock rules and three bots again, on packed integers, for Numba to compile.

They exist only for speed, and play the readable engine's games move for move.
Nothing imports them but `cardlib.bots.engines`. See docs/engines.md.
"""
