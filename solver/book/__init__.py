"""The Book: the price of any decision. It starts from the actor's observation, so it never uses another's cards."""
