"""Documents that an admin shares, and which judge gets which."""
