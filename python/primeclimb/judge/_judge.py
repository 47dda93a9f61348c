from primeclimb.judge._evaluate import checked_depth as checked_depth  # TEMPORARY
