"""A class's paper games, read from their spreadsheets. See docs/playtests.md."""
