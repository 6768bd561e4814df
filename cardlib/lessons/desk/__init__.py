"""The teacher's desk: take in a class's hand-ins, look at them together, and mark them."""
