"""Who lives in the House: each has a name, a chart and its own rules about money."""
