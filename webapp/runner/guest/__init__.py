"""What runs inside WebAssembly, beside the tracer. The server never imports `main`."""
