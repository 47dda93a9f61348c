//! The one reader of a move: it finds the legal steps that fit a text.
//!
//! It is a breadth-first search from the position, one legal step at a time, that follows only the steps which the text
//! allows. So it never lists the moves of a large hand. A node of the search is a [`Way`]. A *leg* is a part of the
//! text that names spaces and no dice, such as `14 to 99`.

use std::collections::HashSet;

use super::{
    move_text::{BumpClaim, CardChoice, Description, Source, Sum, Written},
    refusal::{Reason, Refusal},
    tidy,
};
use crate::{
    error::{Error, Result, refuse},
    game::{Op, Pawn, Space, State, Step},
};

/// The most spaces, or keepers, that a text may name. Each has a bit in a [`Way`].
const MAX_NAMED: usize = 32;
/// How many ways are tried before the text is called too vague. That takes a few tenths of a second.
const MAX_WAYS: usize = 100_000;
const FEW_WAYS: usize = 8;

/// What a text means in a position.
#[derive(Debug, Default)]
pub struct Reading {
    /// The legal steps that were read. They may be only a part of a move.
    pub steps: Vec<Step>,
    /// The result that the text gives for each step. Reading stops after a wrong one.
    pub claims: Vec<Option<i64>>,
    /// Why the text's next step cannot follow those.
    pub refusal: Option<Refusal>,
}

impl State {
    /// Reads a move or a part of one. A wrong result is not an error here: the caller compares the claims.
    pub fn read_move(&self, text: &str) -> Result<Reading> {
        self.read(text, false)
    }

    /// The steps that this text spells, which need not finish the move, and the state after them.
    pub fn spell(&self, text: &str) -> Result<(Vec<Step>, Self)> {
        self.read(text, false)?.checked(self)
    }

    /// As [`State::spell`], for a whole move. A last `end`, or a last magic move with no alternative, may be left out.
    pub fn spell_move(&self, text: &str) -> Result<(Vec<Step>, Self)> {
        self.read(text, true)?.checked(self)
    }

    /// How many of the text's first characters are about a move. A record keeps the rest as a remark.
    pub fn move_length(&self, text: &str) -> Result<usize> {
        let text = tidy(text)?;
        let rest =
            if self.card().is_some() { CardChoice::read_start(&text).1 } else { Description::read_start(&text)?.1 };
        Ok(text.chars().count() - rest.rest().chars().count())
    }

    fn read(&self, text: &str, whole: bool) -> Result<Reading> {
        let text = tidy(text)?;
        if self.card().is_some() {
            return Ok(self.read_choice(&CardChoice::read(&text)?));
        }
        let description = Description::read(&text)?;
        self.expect("move", "there is nothing to play")?;
        Ok(Matcher::run(self, &description)?.reading(whole))
    }

    fn read_choice(&self, choice: &CardChoice) -> Reading {
        let mut steps = self.steps().unwrap_or_default();
        steps.retain(|&step| choice.card.is_none_or(|card| Some(card) == self.card()) && choice.fits(self, step));
        match steps[..] {
            [] => Reading::refused(self.choice_due()),
            [step, ..] if steps.iter().all(|&other| self.after(other) == self.after(step)) => {
                Reading { steps: vec![step], claims: vec![choice.claimed], refusal: None }
            }
            _ => Reading::refused(self.ambiguous(&steps.iter().map(|&step| vec![step]).collect::<Vec<_>>())),
        }
    }

    /// The step that ends this move, if it is so obvious that a text may leave it out.
    fn obvious_last_step(&self) -> Option<Step> {
        match self.is_deciding().then(|| self.steps())?.ok()?[..] {
            [last @ Step::End, ..] | [last @ Step::Magic { .. }] if !self.after(last).is_deciding() => Some(last),
            _ => None,
        }
    }

    /// The state after these legal steps.
    pub(super) fn after_all(&self, steps: &[Step]) -> Self {
        steps.iter().fold(*self, |state, &step| state.after(step))
    }
}

impl Reading {
    fn refused(refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..Self::default() }
    }

    /// The steps and the state after them, unless the text was refused or gave a wrong result.
    fn checked(self, start: &State) -> Result<(Vec<Step>, State)> {
        if let Some(refusal) = self.refusal {
            return Err(Error::Illegal(refusal.message));
        }
        if let (Some(step), Some(&Some(claimed))) = (self.steps.last(), self.claims.last())
            && let (Some(from), Some(to)) = (step.source(), step.target())
            && !is(to, claimed)
        {
            match step.arithmetic() {
                Some((op, number)) => refuse!(Illegal, "{from} {} {number} is {to}, not {claimed}", op.sign()),
                None => refuse!(Illegal, "{step} goes to {to}, not {claimed}"),
            }
        }
        let after = start.after_all(&self.steps);
        Ok((self.steps, after))
    }
}

/// One of the mover's pawns, part of the way through a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Tracked {
    at: Space,
    /// Where the text last put it, or else where it began. A pawn that the text does not mention must end there.
    told: Space,
}

/// A node of the search: a point in the move, and how much of the text has been matched so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Way {
    state: State,
    /// The mover's pawns. Just after a step they are where it put them, before any bump.
    pawns: [Tracked; 2],
    /// How many of the written steps have been played.
    played: usize,
    /// Where the last of those left its pawn.
    previous: Space,
    /// A bit for each of the text's legs that has been matched.
    legs: u32,
    /// A bit for each mentioned keeper that has been played.
    keepers: u32,
}

/// How a way was first reached.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    step: Option<Step>,
    claimed: Option<i64>,
}

/// Every way that the text allows, in breadth-first order.
struct Matcher<'a> {
    start: &'a State,
    text: &'a Description,
    ways: Vec<(Way, Link)>,
    /// The ways found so far, except the first [`FEW_WAYS`], which are compared directly.
    seen: HashSet<Way>,
}

impl<'a> Matcher<'a> {
    fn run(start: &'a State, text: &'a Description) -> Result<Self> {
        if text.legs.len().max(text.keepers.len()) > MAX_NAMED {
            refuse!(Illegal, "no move has so many steps");
        }
        let pawns = start.pair().spaces().map(|at| Tracked { at, told: at });
        let first = Way { state: *start, pawns, played: 0, previous: Space::START, legs: 0, keepers: 0 };
        let mut search = Self { start, text, ways: Vec::with_capacity(FEW_WAYS), seen: HashSet::new() };
        search.add(first, Link { parent: 0, step: None, claimed: None });
        let mut next = 0;
        while next < search.ways.len() {
            if search.ways.len() > MAX_WAYS {
                refuse!(Illegal, "too many moves might fit: write out the steps, like 14-3 11*9");
            }
            search.expand(next);
            next += 1;
        }
        Ok(search)
    }

    fn add(&mut self, mut way: Way, link: Link) {
        way.pawns.sort_unstable();
        // Most texts allow only a few ways, and comparing those is quicker than hashing them.
        let (few, _) = self.ways.split_at(self.ways.len().min(FEW_WAYS));
        if few.iter().all(|(other, _)| *other != way) && (few.len() < FEW_WAYS || self.seen.insert(way)) {
            self.ways.push((way, link));
        }
    }

    fn expand(&mut self, parent: usize) {
        let (way, text) = (self.ways[parent].0, self.text);
        let no_step = Link { parent, step: None, claimed: None };
        for (index, leg) in text.legs.iter().enumerate().filter(|(index, _)| way.legs >> index & 1 == 0) {
            for (which, Tracked { at, told }) in way.pawns.into_iter().enumerate() {
                if is(at, leg.to) && leg.from.is_none_or(|from| is(told, from)) {
                    self.add(Way { legs: way.legs | 1 << index, ..way.with(which, at, at) }, no_step);
                }
            }
        }
        if !self.is_settled(&way) {
            return self.follow_own_bumps(way, no_step);
        }
        let written = text.steps.get(way.played).copied();
        if !way.state.is_deciding() {
            // A last `end` may be written where the move has ended by itself.
            if written == Some(Written::End) && way.played > 0 && text.steps[way.played - 1] != Written::End {
                self.add(Way { played: way.played + 1, ..way }, no_step);
            }
            return;
        }
        for step in way.state.steps().unwrap_or_default() {
            let link = Link { step: Some(step), ..no_step };
            if let Some(written) = written.filter(|written| written.fits(step, way.previous)) {
                let (claimed, previous) = (written.claimed(), step.target().unwrap_or(way.previous));
                if claimed.is_none_or(|claimed| is(previous, claimed)) {
                    self.play(Way { played: way.played + 1, previous, ..way }, step, Link { claimed, ..link }, true);
                }
            } else if written.is_some_and(|written| written.begins_with(step, &way.state)) {
                self.play(way, step, link, true);
            }
            let needs_no_mention = text.has_spaces() && step.keeper().is_none();
            if needs_no_mention || self.mention_of(step, &way).is_some() {
                self.play(way, step, link, !text.has_spaces());
            }
        }
    }

    /// Adds the ways that follow a step. If `written`, the step itself may be the text's last word on where its pawn
    /// goes.
    fn play(&mut self, before: Way, step: Step, link: Link, written: bool) {
        let keepers = before.keepers | self.mention_of(step, &before).map_or(0, |index| 1 << index);
        let way = Way { state: before.state.after(step), keepers, ..before };
        let (Some(from), Some(to)) = (step.source(), step.target()) else { return self.add(way, link) };
        for (which, Tracked { at, told }) in way.pawns.into_iter().enumerate().filter(|(_, pawn)| pawn.at == from) {
            if written && told == at {
                self.add(way.with(which, to, to), link);
            }
            if self.text.has_spaces() {
                self.add(way.with(which, to, told), link);
            }
        }
    }

    /// The index of a keeper that the text mentions, that is not matched yet, and that this step plays.
    fn mention_of(&self, step: Step, way: &Way) -> Option<usize> {
        self.text.keepers.iter().enumerate().position(|(index, keeper)| {
            let on_its_pawn = keeper.from.is_none_or(|from| step.source().is_some_and(|source| is(source, from)));
            way.keepers >> index & 1 == 0 && step.keeper() == Some(keeper.card) && on_its_pawn
        })
    }

    /// Whether the tracked pawns are where the state has them, with no bump of the mover's own still to follow.
    fn is_settled(&self, way: &Way) -> bool {
        way.pawns.map(|pawn| pawn.at) == way.state.board.pair(self.start.player).spaces()
    }

    /// Tracks the mover's own pawn through a bump or a sweep, which the text need not mention.
    fn follow_own_bumps(&mut self, way: Way, link: Link) {
        let pair = way.state.board.pair(self.start.player);
        for (stayed, bumped) in [(0, 1), (1, 0)].into_iter().filter(|&(stayed, _)| pair.contains(way.pawns[stayed].at))
        {
            let (Tracked { at, told }, to) = (way.pawns[bumped], pair.other(way.pawns[stayed].at));
            self.add(way.with(bumped, to, if told == at { to } else { told }), link);
        }
    }

    /// The steps to the way at `index`, with their claims.
    fn path(&self, mut index: usize) -> Reading {
        let mut links = Vec::new();
        while index != 0 {
            let Link { parent, step, claimed } = self.ways[index].1;
            links.extend(step.map(|step| (step, claimed)));
            index = parent;
        }
        let (steps, claims) = links.into_iter().rev().unzip();
        Reading { steps, claims, refusal: None }
    }

    /// Whether every step, space and keeper in the text has been matched.
    fn fits(&self, way: &Way) -> bool {
        let text = self.text;
        let ends_as_told = match text.ending {
            Some(ending) => way.pawns.map(|pawn| i64::from(pawn.at.get())) == ending,
            None => way.pawns.iter().all(|pawn| pawn.at == pawn.told),
        };
        (way.played, way.legs.count_ones() as usize) == (text.steps.len(), text.legs.len())
            && way.keepers.count_ones() as usize == text.keepers.len()
            && self.is_settled(way)
            && ends_as_told
    }

    fn reading(&self, whole: bool) -> Reading {
        let indexes = (0..self.ways.len()).filter(|&index| self.fits(&self.ways[index].0));
        let mut fits: Vec<_> = indexes.map(|index| self.path(index)).filter(|fit| !fit.steps.is_empty()).collect();
        if fits.is_empty() {
            return self.failure();
        }
        let after = |fit: &Reading| self.start.after_all(&fit.steps);
        // A text that says where the pawns ended must not have a magic move added after that.
        if whole && !self.text.has_spaces() {
            for fit in &mut fits {
                if let Some(last) = after(fit).obvious_last_step() {
                    fit.steps.push(last);
                    fit.claims.push(None);
                }
            }
        }
        // A text that names spaces is read as a whole move, if any whole move fits it.
        if (whole || self.text.has_spaces()) && fits.iter().any(|fit| !after(fit).is_deciding()) {
            fits.retain(|fit| !after(fit).is_deciding());
        } else if whole && (!self.text.has_spaces() || !after(&fits[0]).magic().is_empty()) {
            let message = format!("the move is not finished: {}", after(&fits[0]).what_is_due());
            return Reading::refused(Refusal::new(Reason::Other, message));
        } else if whole || self.text.stays {
            return Reading::refused(self.start.no_such_move());
        } else {
            keep_least(&mut fits, |fit| fit.steps.len());
        }
        fits.retain(|fit| self.text.bumps.iter().all(|claim| claim.holds(self.start, &fit.steps)));
        keep_least(&mut fits, keepers_spent);
        self.only(fits)
    }

    /// The first of these readings if they all lead to one state, and otherwise a refusal.
    fn only(&self, mut fits: Vec<Reading>) -> Reading {
        if fits.len() > 1 {
            let mut ends = HashSet::new();
            fits.retain(|fit| ends.insert(self.start.after_all(&fit.steps)));
        }
        match fits.len() {
            0 => Reading::refused(Refusal::new(Reason::Other, "that move does not bump as the text says")),
            1 => fits.remove(0),
            _ => Reading::refused(self.start.ambiguous(&fits.into_iter().map(|fit| fit.steps).collect::<Vec<_>>())),
        }
    }

    /// Nothing fits all of the text, so find the written step at fault.
    fn failure(&self) -> Reading {
        let played = self.ways.iter().map(|(way, _)| way.played).max().unwrap_or(0);
        let Some(&written) = self.text.steps.get(played) else {
            let missing = self.text.keepers.iter().find_map(|keeper| self.start.no_keeper(keeper.card));
            return Reading::refused(missing.unwrap_or_else(|| self.start.no_such_move()));
        };
        let mut furthest: Vec<_> = (0..self.ways.len()).collect();
        furthest.retain(|&index| self.ways[index].0.played == played && self.is_settled(&self.ways[index].0));
        // A step that is legal can have failed only by the result that it claims.
        let mut slips = Vec::new();
        for &index in &furthest {
            let Way { state, previous, .. } = self.ways[index].0;
            for step in state.steps().unwrap_or_default().into_iter().filter(|&step| written.fits(step, previous)) {
                let mut slip = self.path(index);
                slip.steps.push(step);
                slip.claims.push(written.claimed());
                slips.push(slip);
            }
        }
        if !slips.is_empty() {
            keep_least(&mut slips, |slip| (keepers_spent(slip), slip.steps.len()));
            return self.only(slips);
        }
        keep_least(&mut furthest, |&index| (self.ways[index].0.legs.count_zeros(), keepers_spent(&self.path(index))));
        let (Way { state, previous, .. }, path) = (self.ways[furthest[0]].0, self.path(furthest[0]));
        let refusal = state.why_not(written, previous, &path.steps);
        // Report the steps before the fault only if the text cannot have meant any others.
        let is_certain = !self.text.has_spaces() && furthest.iter().all(|&index| self.ways[index].0.state == state);
        Reading { refusal: Some(refusal), ..if is_certain { path } else { Reading::default() } }
    }
}

impl Way {
    fn with(mut self, which: usize, at: Space, told: Space) -> Self {
        self.pawns[which] = Tracked { at, told };
        self
    }
}

fn keep_least<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let least = items.iter().map(&key).min();
    items.retain(|item| Some(key(item)) == least);
}

/// How many keepers a reading spends. Fewer is preferred, so a sum is read as a die if it can be.
fn keepers_spent(reading: &Reading) -> usize {
    reading.steps.iter().filter(|step| step.keeper().is_some()).count()
}

fn is(space: Space, number: i64) -> bool {
    i64::from(space.get()) == number
}

fn may_be(space: Space, number: Option<i64>) -> bool {
    number.is_none_or(|number| is(space, number))
}

impl Written {
    /// Whether this is how the step may be written, whatever result it claims.
    fn fits(self, step: Step, previous: Space) -> bool {
        match (self, step) {
            (Self::Sum(Sum { by_shift: true, .. }), Step::Die { .. }) => false,
            (Self::Sum(sum), Step::Die { from, .. } | Step::Shift { from, .. }) => {
                step.arithmetic().is_some_and(|(op, number)| (op, i64::from(number)) == (sum.op, sum.number))
                    && may_be(from, sum.source(previous))
            }
            (Self::Sweep(space), Step::Sweep { from }) => is(from, space),
            (Self::Restrict(seat), Step::Restrict { rival }) => seat.is_none_or(|seat| seat == rival),
            (Self::Magic(Some(either), None), Step::Magic { from, to }) => is(from, either) || is(to, either),
            (Self::Magic(source, target), Step::Magic { from, to }) => may_be(from, source) && may_be(to, target),
            (Self::End, Step::End) => true,
            _ => false,
        }
    }

    /// Whether `step` is an unwritten first step that this one implies, as `4x6` implies `0+4` when no pawn is on 4.
    fn begins_with(self, step: Step, state: &State) -> bool {
        let (Self::Sum(sum), Step::Die { from: Space::START, op: Op::Add, to, .. }) = (self, step) else {
            return false;
        };
        sum.from == Source::Space(to.get().into())
            && !state.pair().contains(to)
            && state.after(step).steps().is_ok_and(|steps| steps.into_iter().any(|next| self.fits(next, to)))
    }

    fn claimed(self) -> Option<i64> {
        if let Self::Sum(sum) = self { sum.claimed } else { None }
    }
}

impl Sum {
    /// The space that the sum starts from, unless that was left out.
    pub(super) fn source(self, previous: Space) -> Option<i64> {
        match self.from {
            Source::Space(space) => Some(space),
            Source::Previous => Some(previous.get().into()),
            Source::Any => None,
        }
    }
}

impl BumpClaim {
    fn holds(&self, start: &State, steps: &[Step]) -> bool {
        let mut bumps = (0..steps.len()).flat_map(|at| start.after_all(&steps[..at]).bumps(steps[at]));
        let happens = bumps.any(|bump| {
            self.seat.is_none_or(|seat| seat == bump.seat) && may_be(bump.from, self.from) && may_be(bump.to, self.to)
        });
        happens != self.denied
    }
}

impl CardChoice {
    fn fits(&self, state: &State, step: Step) -> bool {
        let names = |(seat, space): (Option<_>, i64), pawn: Pawn| {
            is(pawn.space, space) && seat.is_none_or(|seat| seat == pawn.seat)
        };
        let moves = |pawn: Pawn, to: Space| match (&self.spaces[..], self.has_destination) {
            ([], _) => true,
            (&[from], false) => names(from, pawn),
            (&[(seat, target)], true) => is(to, target) && seat.is_none_or(|seat| seat == pawn.seat),
            (&[from, (None, target)], _) => names(from, pawn) && is(to, target),
            _ => false,
        };
        let fits_spaces = match step {
            Step::Action { from, to, .. } => moves(Pawn { seat: state.player, space: from }, to),
            Step::SixtyFour { pawn } => moves(pawn, Step::SIXTY_FOUR),
            Step::Swap { first, second } => match self.spaces[..] {
                [a, b] => names(a, first) && names(b, second) || names(a, second) && names(b, first),
                _ => moves(first, second.space) || moves(second, first.space),
            },
            _ => self.spaces.is_empty(),
        };
        let seats = if step.seats().is_empty() { vec![state.player] } else { step.seats() };
        fits_spaces
            && self.seat.is_none_or(|seat| seats.contains(&seat))
            && self.keeper.is_none_or(|keeper| step.keeper() == Some(keeper))
    }
}
