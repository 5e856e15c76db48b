"""Students' code, run and traced by CPython inside WebAssembly. Start at `runs.run`."""
