"""A lab's model in The Machine's chair, on the lab's own endpoint and key."""
