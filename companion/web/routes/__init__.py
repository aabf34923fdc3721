"""One small blueprint a file."""
