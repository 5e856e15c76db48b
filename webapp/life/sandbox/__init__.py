"""The sandbox: boards as addresses give them, and what its page asks about them. No Flask."""
