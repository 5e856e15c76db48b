"""The textbook functions that students read. Standard library only.

A trailing `# step: name` makes that line a step of its lesson, and names the step's sentence.
Keep lines short: they are shown beside the figure.
"""
