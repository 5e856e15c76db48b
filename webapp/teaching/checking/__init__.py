"""Checking a student's solution to an exercise. Start at `check.check`."""
