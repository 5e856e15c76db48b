"""What the sandbox page asks of the engine. Only `board` and `effort` load without it."""
