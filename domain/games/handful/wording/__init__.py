"""What players read: names, cards, options, questions, the log and the text form."""
