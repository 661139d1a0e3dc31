"""The site: routes, sockets and pages."""
