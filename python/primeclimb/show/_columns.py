from primeclimb.show._report import columns as columns  # TEMPORARY
