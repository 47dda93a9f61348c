//! What happens at a real table and not in the rules: a turn cut short, or a pawn put right.
