"""From records to counts: who the actors are, who casts them how, when, and how sure that is."""
