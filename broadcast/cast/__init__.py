"""The pros, and the control's public chart."""
