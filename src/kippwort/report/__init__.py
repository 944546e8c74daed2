"""From records to an answer: who the actors are, how each is cast, and the page that shows it."""
