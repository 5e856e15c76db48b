"""A folder for each lesson, and what they share. `registry` finds them.

A folder's algorithm.py is what students read. A trailing `# step: name` makes that line a step,
and names its sentence. Keep its lines short: they are shown beside the figure.
"""
