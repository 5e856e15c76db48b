"""Figures and sentences for any trace, and the pages that show them: Write it and Your code."""
