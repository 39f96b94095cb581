"""Other people's extractors, each run by its own library, which an optional extra installs."""
