"""Links that bring people into a study: invitations, and the link for a crowd platform."""
