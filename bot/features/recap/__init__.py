"""The post that sums up each day."""
