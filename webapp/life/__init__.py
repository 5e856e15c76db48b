"""The Life sandbox's model: rules, patterns, file formats, the engine and its analysis.

Only `engine/` needs numba. `loader` loads it in the background, and `Universe` is its interface.
"""
