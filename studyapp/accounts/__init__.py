"""Users, and their ways in: password links and OpenID Connect."""
