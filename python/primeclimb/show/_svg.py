from primeclimb.show._board import board_svg as board_svg  # TEMPORARY
