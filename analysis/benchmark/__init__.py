"""Score extractors against gold keyphrases."""
