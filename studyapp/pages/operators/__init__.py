"""The pages of the site's admins."""
