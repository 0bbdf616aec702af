"""What commands share: their base class, progress, and drawing in a terminal."""
