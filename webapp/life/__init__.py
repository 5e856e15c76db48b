"""The Life sandbox's model: rules, patterns, file formats, the engine and its analysis.

Nothing is imported here, because the engine takes a while to load and the first page must not wait.
"""
