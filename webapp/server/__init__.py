"""Serving the application: sockets, HTTP, the checks on every request, workers, and warming up."""
