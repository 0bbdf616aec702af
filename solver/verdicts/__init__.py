"""The price of a decision. A verdict starts from the actor's observation, so it cannot use anyone else's cards."""
