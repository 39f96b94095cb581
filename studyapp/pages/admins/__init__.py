"""The pages of a study's admins."""
