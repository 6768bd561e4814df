"""Choosing a game's rules with no code: the form, the rule builder, and sharing the result."""
