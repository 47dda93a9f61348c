use super::{Card, Die, Op, Pawn, Seat, Space};

/// One die, keeper, magic move or choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Die {
        from: Space,
        op: Op,
        die: Die,
        to: Space,
    },
    Shift {
        card: Card,
        from: Space,
        op: Op,
        to: Space,
    },
    Sweep {
        from: Space,
    },
    Restrict {
        rival: Seat,
    },
    Magic {
        from: Space,
        to: Space,
    },
    End,
    /// An action card that moves the pawn that landed.
    Action {
        card: Card,
        from: Space,
        to: Space,
    },
    SixtyFour {
        pawn: Pawn,
    },
    Swap {
        first: Pawn,
        second: Pawn,
    },
    Steal {
        rival: Seat,
        keeper: Card,
    },
}

impl Step {
    /// Where the `sixty-four` card sends a pawn.
    pub(crate) const SIXTY_FOUR: Space = Space(64);

    pub fn kind(self) -> &'static str {
        match self {
            Self::Die { .. } => "die",
            Self::Shift { .. } => "shift",
            Self::Magic { .. } => "magic",
            Self::End => "end",
            Self::Sweep { .. } => Card::Sweep.name(),
            Self::Restrict { .. } => Card::Restrict.name(),
            Self::Action { card, .. } => card.name(),
            Self::SixtyFour { .. } => Card::SixtyFour.name(),
            Self::Swap { .. } => Card::Swap.name(),
            Self::Steal { .. } => Card::Steal.name(),
        }
    }

    /// The space of the pawn that the step picks.
    pub fn source(self) -> Option<Space> {
        match self {
            Self::Die { from, .. }
            | Self::Shift { from, .. }
            | Self::Sweep { from }
            | Self::Magic { from, .. }
            | Self::Action { from, .. } => Some(from),
            Self::SixtyFour { pawn } | Self::Swap { first: pawn, .. } => Some(pawn.space),
            Self::Restrict { .. } | Self::End | Self::Steal { .. } => None,
        }
    }

    /// Where that pawn goes.
    pub fn target(self) -> Option<Space> {
        match self {
            Self::Die { to, .. } | Self::Shift { to, .. } | Self::Magic { to, .. } | Self::Action { to, .. } => {
                Some(to)
            }
            Self::SixtyFour { .. } => Some(Self::SIXTY_FOUR),
            Self::Swap { second, .. } => Some(second.space),
            Self::Sweep { .. } | Self::Restrict { .. } | Self::End | Self::Steal { .. } => None,
        }
    }

    /// The operation and number of a die or a `shift` keeper.
    pub fn arithmetic(self) -> Option<(Op, u8)> {
        match self {
            Self::Die { op, die, .. } => Some((op, die.get())),
            Self::Shift { op, card, .. } => Some((op, card.shift()?)),
            _ => None,
        }
    }

    /// Whether this is the magic move that doubles a pawn. The other leads to a prime, which is no double.
    pub fn doubles(self) -> bool {
        matches!(self, Self::Magic { from, to } if to.get() == 2 * from.get())
    }

    /// The rival that the step names, or the owners of the pawns that it picks.
    pub fn seats(self) -> Vec<Seat> {
        match self {
            Self::Restrict { rival } | Self::Steal { rival, .. } => vec![rival],
            Self::SixtyFour { pawn } => vec![pawn.seat],
            Self::Swap { first, second } => vec![first.seat, second.seat],
            _ => Vec::new(),
        }
    }

    /// The keeper that the step spends or steals.
    pub fn keeper(self) -> Option<Card> {
        match self {
            Self::Shift { card, .. } | Self::Steal { keeper: card, .. } => Some(card),
            Self::Sweep { .. } => Some(Card::Sweep),
            Self::Restrict { .. } => Some(Card::Restrict),
            _ => None,
        }
    }
}
