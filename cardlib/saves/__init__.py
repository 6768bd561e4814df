"""Games as flat records, in files and in share codes. See docs/formats.md."""
