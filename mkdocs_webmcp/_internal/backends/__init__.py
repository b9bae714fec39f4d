"""What a submit does: what all back ends share, and those that need no folder of their own."""
