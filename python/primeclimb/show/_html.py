from primeclimb.show._notebook import html_table as html_table, paragraph as paragraph  # TEMPORARY
