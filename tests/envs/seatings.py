"""Every preset, some house rules, and every size of table."""

SEATINGS = [
    ("duel", 2),
    ("classic", 2),
    ("classic", 4),
    ("classic-nocards", 3),
    ("junior", 2),
    ("junior-instant", 4),
    ("classic:pawns=1,die=6,without=sweep,blanks=shift-20+shift-20+forward-9+times-2", 3),
    ("classic:bump=none,blanks=shift-11+shift-12+shift-13+shift-14", 4),
]
