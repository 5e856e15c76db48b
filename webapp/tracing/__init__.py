"""One call of a plain function, turned into its listing and its steps. Standard library only."""
