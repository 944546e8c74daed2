"""From parsed sentences to records: cues, what modifies them, whom they cast how, and the document's scores."""
