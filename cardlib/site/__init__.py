"""The app's front page, and its two homes: a static site, and Voilà. See docs/site.md."""
