"""What the Snakefiles need. It loads quickly, and opens no data file."""
