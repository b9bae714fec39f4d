"""What kind of place each placeholder stands in, however the parts combine.

Each language has a scanner: a state machine that reads one character at a time. `walk.py` takes it
through all combinations at once. Where a scanner is unsure, it calls the place unsafe.
"""
