"""The ways to use a lesson: watch, predict, find the bug and compare. None of it knows Flask."""
