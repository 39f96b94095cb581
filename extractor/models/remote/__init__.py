"""What the models that send text to another machine, `llm` and `http`, have in common."""
