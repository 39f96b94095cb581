"""The judging page beside Potato and Label Studio, on the same text and 40 phrases."""
