from primeclimb.web._learning import Choice as Choice, first_puzzles as first_puzzles  # TEMPORARY
