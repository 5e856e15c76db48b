"""Algoboard: a visual algorithm playground."""
