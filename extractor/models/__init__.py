"""One module a ranking model; each is imported only when it is chosen."""
