"""Words for people: translation, lists and number formats."""
