"""What a study is made of: its members, terms, invitations and extractors."""
