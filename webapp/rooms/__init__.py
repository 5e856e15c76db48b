"""Ask the room: what can be asked (start at `kinds`), and the `store` that keeps the answers."""
