"""An outsider's chart: read, sealed, graded, seated, and in the end published."""
