"""Serving the application: sockets, HTTP, the checks on every request, and warming up."""
