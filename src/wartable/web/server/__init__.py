"""Serves games over HTTP and WebSockets. The server is the authority: a page only asks and draws."""
