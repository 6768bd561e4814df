"""What the widgets are built from: forms, charts in boxes, notices, files and background work."""
