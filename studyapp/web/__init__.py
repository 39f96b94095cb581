"""What every request passes through: middleware, error pages, messages and template tags."""
