"""One module a lesson, and what they share. `registry.LESSONS` lists them."""
