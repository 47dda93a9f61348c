//! What the network sees of a position. Any change here needs new weights.

use super::GOAL;
use super::facts::{BOXED_SHIFTS, Facts, Hits, Player, ROW, bits, least, slot};
use super::replies::Destinations;
use super::rolls::Rolls;
use crate::error::Result;
use crate::game::{Bumping, Card, Cards, Pair, Phase, Red, Rules, Seat, Setup, Slot, Space, State, Step, Timing};

/// How many numbers describe the deck and the rules.
pub const TABLE_INPUTS: usize = 32;
/// How many numbers describe a seat.
pub const SEAT_INPUTS: usize = 64;
/// A seat also picks one row of weights from each of five groups, of these sizes. See [`Encoder::rows`].
const GROUPS: [usize; 5] = [2 * Space::COUNT, Space::COUNT, 9, 6 * 3 * 3 * 2 * 2, 2 * Space::COUNT];
pub const PICKS: usize = GROUPS.len();
pub const ROWS: usize = GROUPS[0] + GROUPS[1] + GROUPS[2] + GROUPS[3] + GROUPS[4];

/// The boxed cards that are not shifts.
const OTHER_CARDS: [Card; 11] = [
    Card::Sweep,
    Card::Restrict,
    Card::RollAgain,
    Card::Fifty,
    Card::DoubleOrBack,
    Card::ReverseDigits,
    Card::Advance,
    Card::Retreat,
    Card::Swap,
    Card::SixtyFour,
    Card::Steal,
];

#[derive(Clone, Copy, Debug)]
pub struct SeatInputs {
    pub rows: [u16; PICKS],
    pub numbers: [f32; SEAT_INPUTS],
}

#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    pub players: usize,
    /// The seat that rolls next, with which `seats` begins.
    pub first: usize,
    /// The exact chance that the roll or draw which is due wins at once. No estimate is let fall below it.
    pub sure: f64,
    /// The place in `seats` of the seat that would win so.
    pub due: usize,
    pub table: [f32; TABLE_INPUTS],
    pub seats: [SeatInputs; 4],
}

impl Inputs {
    /// The seat at this place in the rolling order.
    #[inline(always)]
    pub fn seat(&self, place: usize) -> usize {
        if self.first + place < self.players { self.first + place } else { self.first + place - self.players }
    }
}

/// The last position's inputs, and the parts of them that the next position is likely to share.
pub struct InputCache {
    inputs: Inputs,
    deck: Option<Cards>,
    /// These are by place in the rolling order.
    players: [Player; 4],
    progress: [Standing; 4],
    /// By attacker and then by target, for the targets in `known_hits`.
    hits: [[Hits; GOAL]; 3],
    known_hits: [u128; 4],
}

impl Default for InputCache {
    fn default() -> Self {
        let seats = [SeatInputs { rows: [0; _], numbers: [0.0; _] }; 4];
        Self {
            inputs: Inputs { players: 0, first: 0, sure: 0.0, due: 0, table: [0.0; _], seats },
            deck: None,
            // No real player is like this.
            players: [Player { low: GOAL, ..Player::default() }; 4],
            progress: Default::default(),
            hits: [[Hits::default(); _]; _],
            known_hits: [0; 4],
        }
    }
}

/// How near a player is to finishing, rivals aside.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The rolls that win on the coming turn, and their chance.
    winning: Rolls,
    wins: f32,
    /// Roughly the turns left, shifts and a restriction counted.
    turns: f32,
    variance: f32,
    /// The turns that a bump of each pawn would add, scaled by `per_stake`.
    stakes: [f32; 2],
}

/// A player's chances of bumping and of being bumped, added up over the rivals.
#[derive(Clone, Copy, Default)]
struct Danger {
    /// For each pawn, before its owner rolls again: by the dice, by a shift, by a sweep, and in any way.
    soon: [[f32; 4]; 2],
    /// The chance that the rivals who roll sooner neither win nor bump this player.
    escape: f32,
    /// The stake that rivals who roll later put at risk.
    later: f32,
    /// The stakes that this player puts at risk: of rivals who roll later, and of those who roll sooner.
    threats: [f32; 2],
}

/// A card that sends the pawn which landed to a space that depends on nothing else.
struct Jump {
    slot: Slot,
    is_blank: bool,
    /// By red space.
    to: [u8; ROW],
}

/// Turns the positions of one rule set into [`Inputs`].
pub struct Encoder {
    pub(super) facts: Facts,
    pub(super) destinations: Option<Destinations>,
    /// Whether the network knows this board space by space. One that plays many rule sets cannot.
    knows_spaces: bool,
    rules: [f32; 11],
    jumps: Vec<Jump>,
    /// By the ways to win at once, minus the logarithm of the chance not to.
    urgency: Vec<f32>,
    /// These scale turns and bumps to the same size in every rule set.
    per_turn: f32,
    per_stake: f32,
}

impl Encoder {
    pub(super) fn new(rules: Rules, knows_spaces: bool) -> Result<Self> {
        let facts = Facts::new(rules)?;
        let (length, ways) = (facts.turns(0, 0), f32::from(rules.ways()));
        let flag = |set: bool| f32::from(set && !knows_spaces);
        let settings = [
            flag(rules.multiply),
            flag(rules.divide),
            flag(rules.doubles == 4),
            flag(rules.bump == Bumping::BackTen),
            flag(!rules.bumps_rivals()),
            flag(rules.bumps_own()),
            flag(rules.timing == Timing::Die),
            flag(rules.red == Red::Magic),
            flag(rules.has_cards()),
            flag(true) * f32::from(10 - rules.die) / 4.0,
            flag(true) * libm::logf(length / 9.0),
        ];
        Ok(Self {
            destinations: Destinations::new(&facts),
            knows_spaces,
            rules: settings,
            jumps: jumps(rules)?,
            urgency: (0..=rules.ways()).map(|wins| -libm::logf(1.0 - 0.995 * f32::from(wins) / ways)).collect(),
            per_turn: 3.0 / length,
            per_stake: 1.5 / facts.spread[0],
            facts,
        })
    }

    /// The inputs for a state that waits for a roll or a draw.
    #[inline(always)]
    pub(super) fn encode<'a>(&self, state: &State, cache: &'a mut InputCache) -> &'a Inputs {
        let (count, draws) = (state.players(), state.phase() == Phase::Draw);
        let (inputs, next) = (&mut cache.inputs, state.player().index() + usize::from(draws));
        (inputs.players, inputs.first) = (count, if next == count { 0 } else { next });
        let deck = Some(state.deck()).filter(|deck| !deck.is_empty()).unwrap_or(state.discard());
        if cache.deck != Some(deck) {
            (cache.deck, inputs.table) = (Some(deck), self.table(deck));
        }
        for place in 0..count {
            let player = self.facts.player(state, Seat::ALL[inputs.seat(place)]);
            if player != cache.players[place] {
                cache.progress[place] = self.progress(&player, &mut inputs.seats[place].numbers);
                (cache.players[place], cache.known_hits[place]) = (player, 0);
            }
        }
        let (players, progress) = (&cache.players[..count], &cache.progress[..count]);
        let dangers = self.dangers(
            players,
            progress,
            #[inline(always)]
            |attacker, target| {
                if cache.known_hits[attacker] >> target & 1 == 0 {
                    cache.known_hits[attacker] |= 1 << target;
                    cache.hits[attacker][target] = self.facts.hits(&players[attacker], target);
                }
                cache.hits[attacker][target]
            },
        );
        for (place, seat) in inputs.seats[..count].iter_mut().enumerate() {
            let landed = if draws && place == count - 1 { state.landed } else { [false; 2] };
            seat.rows = self.rows(&players[place], count * (count - 1) / 2 - 1 + place, landed);
            seat.numbers[29..44].copy_from_slice(&exposure(&dangers[place], &progress[place]));
            seat.numbers[44..53].copy_from_slice(&rivalry(players, progress, place));
            seat.numbers[53..].fill(0.0);
        }
        (inputs.due, inputs.sure) = (0, f64::from(progress[0].winning.ways()) / f64::from(self.facts.rules.ways()));
        if draws {
            let (numbers, sure) = self.draw(players, progress, state.landed, deck, &inputs.table);
            inputs.seats[count - 1].numbers[53..].copy_from_slice(&numbers);
            (inputs.due, inputs.sure) = (count - 1, sure);
        }
        inputs
    }

    /// The share of each kind of card in the deck, what its blanks do, and the rules.
    fn table(&self, deck: Cards) -> [f32; TABLE_INPUTS] {
        let (facts, size) = (&self.facts, self.size(deck) as f32);
        let (share, shifts) = (3.0 / (size + 2.0), facts.shifts_in(deck));
        let mut table = [0.0; TABLE_INPUTS];
        table[0] = shifts.count_ones() as f32 * share;
        for (input, card) in table[1..].iter_mut().zip(OTHER_CARDS) {
            *input = deck.count(slot(card)) as f32 * share;
        }
        table[12] = size / 16.0;
        table[13] = 1.0 / size.max(1.0);
        table[14..16].copy_from_slice(&self.blank_shifts(shifts).map(|number| number * share));
        for jump in self.jumps.iter().filter(|jump| jump.is_blank) {
            let share = deck.count(jump.slot) as f32 * share;
            table[16] += share;
            // Three red spaces stand for the start, the middle and the end of the climb.
            for (input, from) in table[17..20].iter_mut().zip([19, 53, 89]) {
                *input += share * (facts.turns(from, GOAL) - facts.turns(jump.to[from].into(), GOAL)) * self.per_turn;
            }
            table[20] += share * f32::from(jump.to.contains(&Space::GOAL.get()));
        }
        table[21..].copy_from_slice(&self.rules);
        table
    }

    #[inline(always)]
    fn size(&self, deck: Cards) -> u32 {
        let blanks: u32 = self.jumps.iter().filter(|jump| jump.is_blank).map(|jump| deck.count(jump.slot)).sum();
        let others: u32 = OTHER_CARDS.iter().map(|&card| deck.count(slot(card))).sum();
        self.facts.shifts_in(deck).count_ones() + others + blanks
    }

    /// How many of these shifts are blanks, and their total size.
    #[inline(always)]
    fn blank_shifts(&self, shifts: usize) -> [f32; 2] {
        let blanks = bits((shifts >> BOXED_SHIFTS) as u128).map(|bit| self.facts.shifts[BOXED_SHIFTS + bit]);
        blanks.fold([0.0; 2], |[count, total], size| [count + 0.5, total + f32::from(size) / 50.0])
    }

    /// Also writes the first 29 of the seat's numbers, which depend on no other seat.
    #[inline(always)]
    fn progress(&self, player: &Player, numbers: &mut [f32; SEAT_INPUTS]) -> Standing {
        let (facts, &Player { low, high, shifts, .. }, leader) = (&self.facts, player, player.leader());
        let (bare, behind) = (facts.turns(low, high), facts.last_pawn_turns(low, shifts));
        let (one_by_one, turns, stakes) = if player.is_alone() {
            (behind, behind, [facts.last_pawn_turns(facts.bumped_to(low), shifts) - behind, 0.0])
        } else {
            let one_by_one = facts.one_by_one(low, high, shifts);
            let turns = bare * one_by_one / (facts.turns(GOAL, low) + facts.turns(GOAL, high));
            let bumped = [facts.turns(facts.bumped_to(low), high), facts.turns(low, facts.bumped_to(high))];
            (one_by_one, turns, [bumped[0] - bare, bumped[1] - bare])
        };
        let finishing = facts.finishing(low, high, shifts);
        let winning = if player.restricted { Rolls::NONE } else { finishing };
        let restriction = least(facts.restriction_cost[low % ROW], facts.restriction_cost[leader % ROW]);
        let restriction = restriction * f32::from(player.restricted);
        let spreads = [facts.spread[low % ROW], facts.spread[high % ROW]];
        let progress = Standing {
            winning,
            wins: facts.chance(winning),
            turns: turns + f32::from(player.restricted),
            variance: spreads[0] * spreads[0] + 0.25 * spreads[1] * spreads[1],
            stakes: [stakes[0] * self.per_stake, stakes[1] * self.per_stake],
        };
        let (ahead, blanks) = (facts.finish(leader, shifts), self.blank_shifts(shifts));
        let holds = |shift: usize| (shifts >> (shift - 1) & 1) as f32 * 0.5;
        // The network skips two neighbours if neither has changed, so numbers that change together stand together.
        numbers[..29].copy_from_slice(&[
            holds(1),
            holds(2),
            holds(3),
            holds(4),
            holds(5),
            holds(6),
            holds(7),
            holds(8),
            holds(9),
            facts.last_pawn_turns(0, shifts) * self.per_turn - 1.5,
            blanks[0],
            blanks[1],
            progress.wins * 2.0,
            self.urgency[finishing.ways() as usize],
            low as f32 / 50.0 - 1.0,
            facts.turns(GOAL, low) * self.per_turn - 1.5,
            behind * self.per_turn - 1.0,
            facts.chance(facts.finish(low, shifts).rolls) * 2.0,
            leader as f32 / 50.0 - 1.0,
            facts.turns(GOAL, leader) * self.per_turn - 1.5,
            facts.last_pawn_turns(leader, shifts) * self.per_turn - 1.0,
            facts.chance(ahead.rolls) * 2.0,
            facts.chance(facts.finish(leader, 0).rolls) * 4.0,
            ahead.uses[1].count_ones() as f32 * 0.2,
            bare * self.per_turn - 2.0,
            one_by_one * self.per_turn - 2.0,
            progress.stakes[0],
            progress.stakes[1],
            restriction * self.per_turn * 2.0,
        ]);
        progress
    }

    /// `hits` is given an attacker's place and a target space.
    #[inline(always)]
    fn dangers(
        &self,
        players: &[Player],
        progress: &[Standing],
        mut hits: impl FnMut(usize, usize) -> Hits,
    ) -> [Danger; 4] {
        let (facts, mut dangers) = (&self.facts, [Danger { escape: 1.0, ..Danger::default() }; 4]);
        for first in 0..players.len() {
            for second in first + 1..players.len() {
                let mut harmful = progress[first].winning;
                for pawn in 0..2 {
                    let [early, late] = [first, second].map(|at| [players[at].low, players[at].high][pawn]);
                    if (1..GOAL).contains(&late) {
                        let Hits { free, with_shift, with_sweep } = hits(first, late);
                        let any = with_shift | with_sweep;
                        let chances =
                            [facts.chance(free), facts.chance(with_shift), facts.chance(with_sweep), facts.chance(any)];
                        dangers[second].soon[pawn].iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
                        dangers[first].threats[0] += chances[3] * progress[second].stakes[pawn];
                        harmful |= any;
                    }
                    let risk = facts.chance(facts.free_hits(&players[second], early)) * progress[first].stakes[pawn];
                    dangers[first].later += risk;
                    dangers[second].threats[1] += risk;
                }
                dangers[second].escape *= 1.0 - facts.chance(harmful);
            }
        }
        dangers
    }

    /// The rows for the low pawn, the high pawn, the place in the order, the keepers, and the pawn that draws.
    #[inline(always)]
    fn rows(&self, player: &Player, place: usize, landed: [bool; 2]) -> [u16; PICKS] {
        let known = |space: usize| if self.knows_spaces || space == GOAL { space } else { space.min(1) };
        let (shifts, alone) = (player.shifts.count_ones().min(5) as u8, usize::from(player.is_alone()));
        let keepers = usize::from((shifts * 3 + player.sweeps) * 3 + player.restricts);
        let holding = (keepers * 2 + usize::from(player.restricted)) * 2 + alone;
        let draw = match landed {
            [false, false] => 0,
            [true, false] => known(player.low),
            [low, true] => known(player.high) + usize::from(low) * Space::COUNT,
        };
        let picks = [known(player.low) + alone * Space::COUNT, known(player.high), place, holding, draw];
        let (mut rows, mut start) = ([0; PICKS], 0);
        for group in 0..PICKS {
            (rows[group], start) = ((start + picks[group]) as u16, start + GROUPS[group]);
        }
        rows
    }

    /// What the last of `players` can expect from a card, mostly in turns, and the chance that the card wins.
    #[inline(always)]
    fn draw(
        &self,
        players: &[Player],
        progress: &[Standing],
        landed: [bool; 2],
        deck: Cards,
        table: &[f32; TABLE_INPUTS],
    ) -> ([f32; 11], f64) {
        let (facts, (me, rivals)) = (&self.facts, players.split_last().expect("somebody draws"));
        let (size, per_rival, now) = (table[12] * 16.0, 1.0 / rivals.len() as f32, facts.turns(me.low, me.high));
        let copies = |card: Card| deck.count(slot(card)) as f32;
        // The pawns that landed, each with its partner. If only one did, it stands here twice.
        let pawns = [[me.low, me.high], [me.high, me.low]];
        let pawns = [pawns[usize::from(!landed[0])], pawns[usize::from(landed[1])]];

        let (mut jumps, mut setbacks, mut homecomings) = (0.0, 0.0, 0);
        for jump in &self.jumps {
            let (count, to) = (deck.count(jump.slot), pawns.map(|[from, _]| usize::from(jump.to[from % ROW])));
            let saved = count as f32 * (now - least(facts.turns(pawns[0][1], to[0]), facts.turns(pawns[1][1], to[1])));
            (jumps, setbacks) = (jumps + saved, setbacks + least(saved, 0.0));
            homecomings += count * u32::from(to.contains(&GOAL));
        }

        // `advance` and `retreat` go to the nearest pawn. Each is its space, and what bumping it would gain.
        let [from, partner] = pawns[0];
        let own_bump =
            if facts.rules.bumps_own() { -progress[rivals.len()].stakes[usize::from(partner > from)] } else { 0.0 };
        let (mut ahead, mut behind) = ((GOAL, 0.0), (ROW, 0.0));
        let mut meet = |space: usize, stake: f32| {
            ahead = if space > from && space < ahead.0 { (space, stake) } else { ahead };
            behind = if space < from && (space > behind.0 || behind.0 == ROW) { (space, stake) } else { behind };
        };
        meet(partner, own_bump);
        let (mut swap, mut sixty_four, mut loot) = (0.0f32, now - facts.turns(me.high, 64), 0);
        for (rival, theirs) in rivals.iter().zip(progress) {
            let bumps = f32::from(facts.rules.bumps_rivals()) * per_rival;
            meet(rival.low, theirs.stakes[0] * bumps);
            meet(rival.high, theirs.stakes[1] * bumps);
            let (leader, other) = (rival.leader(), rival.low + rival.high - rival.leader());
            let lost = |to: usize| (facts.turns(other, to) - facts.turns(other, leader)) * per_rival;
            swap = -least(-swap, facts.turns(me.high, leader) - now - lost(me.low));
            sixty_four = -least(-sixty_four, -lost(64));
            loot = loot.max(rival.shifts.count_ones() + u32::from(rival.sweeps + rival.restricts));
        }
        let saved = |to: usize| if to < GOAL { now - facts.turns(partner, to) } else { 0.0 };
        let (advance, retreat) = (copies(Card::Advance), copies(Card::Retreat));

        let (leader, shifts) = (me.leader(), bits(facts.shifts_in(deck) as u128));
        let with = |shifts: usize| facts.last_pawn_turns(leader, shifts);
        let shifts: f32 = shifts.map(|bit| with(me.shifts) - with(me.shifts | 1 << bit)).sum();

        // A mean over a full deck is small, so these are scaled up.
        let (per_card, per_turn) = (4.0 / size, 4.0 / size * self.per_turn);
        let numbers = [
            jumps * per_turn,
            setbacks * per_turn,
            homecomings as f32 * per_card,
            (advance * saved(ahead.0) + retreat * saved(behind.0)) * per_turn,
            (advance * ahead.1 + retreat * behind.1) * per_card,
            copies(Card::Swap) * swap * per_turn,
            copies(Card::SixtyFour) * sixty_four * per_turn,
            shifts * per_turn,
            copies(Card::Steal) * loot.min(2) as f32 * 0.5 * per_card,
            copies(Card::RollAgain) * progress[rivals.len()].wins * per_card,
            copies(Card::RollAgain) * per_card * 0.5,
        ];
        (numbers, f64::from(homecomings * u32::from(me.is_alone())) / f64::from(size))
    }
}

/// Asks the rules where each card sends a pawn from each red space.
fn jumps(rules: Rules) -> Result<Vec<Jump>> {
    let start = Setup { rules, pawns: vec![rules.start(); 2], ..Setup::default() }.build()?;
    let jump = |card: Card, slot| {
        let mut to = [0; ROW];
        for red in Space::all().filter(|space| space.is_red()) {
            let board = start.board().with_pair(Seat::FIRST, Pair::new(red, Space::GOAL));
            let choices = State { board, landed: [true, false], ..start }.choices(card);
            let &Step::Action { to: space, .. } = choices.first()? else { return None };
            to[usize::from(red.get())] = space.get();
        }
        Some(Jump { slot, is_blank: card.boxed_slot().is_none(), to })
    };
    let fixed =
        rules.kinds().filter(|kind| !kind.card.is_keeper() && ![Card::Advance, Card::Retreat].contains(&kind.card));
    Ok(fixed.filter_map(|kind| jump(kind.card, kind.slot)).collect())
}

/// The seat's numbers for bumping and being bumped.
#[inline(always)]
fn exposure(danger: &Danger, progress: &Standing) -> [f32; 15] {
    let ([low, high], [low_stake, high_stake]) = (danger.soon, progress.stakes);
    let cost = |way: usize| (low[way] * low_stake + high[way] * high_stake) * 2.0;
    [
        danger.escape * progress.wins * 2.0,
        low[0] * 3.0,
        low[1] * 2.0,
        low[3] * 2.0,
        high[0] * 3.0,
        high[1] * 2.0,
        high[3] * 2.0,
        cost(0),
        cost(1),
        cost(2),
        cost(3),
        (1.0 - danger.escape) * 2.0,
        danger.threats[1] * 2.0,
        danger.later * 2.0,
        danger.threats[0] * 2.0,
    ]
}

/// The numbers that compare the player at this place with the rivals.
#[inline(always)]
fn rivalry(players: &[Player], progress: &[Standing], place: usize) -> [f32; 9] {
    let (mine, share) = (&progress[place], 1.0 / (players.len() - 1) as f32);
    // Each pair is for the rivals who roll sooner, and for those who roll later.
    let (mut smallest_lead, mut mean_lead, mut no_win) = (f32::MAX, 0.0, [1.0; 2]);
    let (mut shifts, mut sweeps, mut restricts) = (0, 0, [0; 2]);
    for (other, (rival, theirs)) in players.iter().zip(progress).enumerate() {
        if other != place {
            let head_start = if other < place { -0.5 } else { 0.5 };
            let lead = (theirs.turns - mine.turns + head_start) / (theirs.variance + mine.variance + 0.25).sqrt();
            (smallest_lead, mean_lead) = (least(smallest_lead, lead), mean_lead + lead * share);
            no_win[usize::from(other > place)] *= 1.0 - theirs.wins;
            (shifts, sweeps) = (shifts + rival.shifts.count_ones(), sweeps + rival.sweeps);
            restricts[usize::from(other > place)] += rival.restricts;
        }
    }
    [
        smallest_lead,
        mean_lead,
        (1.0 - no_win[0]) * 2.0,
        (1.0 - no_win[1]) * 2.0,
        shifts as f32 * share * 0.4,
        f32::from(sweeps) * 0.7,
        f32::from(restricts[0]) * 0.7,
        f32::from(restricts[1]) * 0.7,
        mine.variance.sqrt() * 0.5 - 1.0,
    ]
}
