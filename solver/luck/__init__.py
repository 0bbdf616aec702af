"""Take the luck out of a result, by subtracting terms that are known to average zero."""
