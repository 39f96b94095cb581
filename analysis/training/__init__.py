"""Train a model on datasets and study exports, and compare it with the old one on held-out documents."""
