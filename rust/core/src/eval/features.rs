//! What the network sees. Any change here needs new weights.

use super::facts::{Facts, Rolls};
use super::view::{self, GOAL, Player};
use crate::error::Result;
use crate::game::{Bumping, Phase, Red, Rules, Seat, Space, State, Timing};

/// Numbers that describe the deck and the rules.
pub const TABLE_INPUTS: usize = 24;
/// Numbers that describe a seat.
pub const SEAT_INPUTS: usize = 48;
/// A seat also picks one row of weights from each of these groups, whose sizes they are.
const GROUPS: [usize; 5] = [2 * Space::COUNT, Space::COUNT, 9, 6 * 3 * 3 * 2 * 2, 2 * Space::COUNT];
pub const PICKS: usize = GROUPS.len();
pub const ROWS: usize = GROUPS[0] + GROUPS[1] + GROUPS[2] + GROUPS[3] + GROUPS[4];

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
    pub table: [f32; TABLE_INPUTS],
    pub seats: [SeatInputs; 4],
}

impl Inputs {
    /// The seat that has this many others roll before it.
    #[inline(always)]
    pub fn seat(&self, wait: usize) -> usize {
        if self.first + wait < self.players { self.first + wait } else { self.first + wait - self.players }
    }
}

/// How a player stands in the race, rivals aside.
#[derive(Clone, Copy, Default)]
struct Race {
    winning: Rolls,
    /// The chance to win on the coming turn.
    wins: f32,
    one_by_one: f32,
    /// Roughly the turns left, keepers counted.
    turns: f32,
    variance: f32,
    /// The turns that a bump of each pawn would add.
    stakes: [f32; 2],
}

/// The chances of being bumped, added up over the rivals.
#[derive(Clone, Copy, Default)]
struct Danger {
    /// For each pawn, before its owner rolls again: with the dice, with a shift, with a sweep, and in any way.
    soon: [[f32; 4]; 2],
    /// In turns: from rivals who roll later.
    later: f32,
    /// In turns: to rivals who roll later, and to those who roll sooner.
    threats: [f32; 2],
}

pub struct Features {
    pub facts: Facts,
    /// Whether the network knows this board space by space. One that plays many rule sets cannot.
    knows_spaces: bool,
    rules: [f32; 11],
    /// Turns and bumps come to the same size in every rule set, as shares of these.
    per_turn: f32,
    per_stake: f32,
}

impl Features {
    pub(super) fn new(rules: Rules, knows_spaces: bool) -> Result<Self> {
        let facts = Facts::new(rules)?;
        let length = facts.turns(0, 0);
        let flag = |set: bool| if set && !knows_spaces { 1.0 } else { 0.0 };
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
        Ok(Self { knows_spaces, rules: settings, per_turn: 3.0 / length, per_stake: 1.5 / facts.spread[0], facts })
    }

    /// For a state that waits for a roll or a draw.
    #[inline(always)]
    pub fn inputs(&self, state: &State) -> Inputs {
        let (count, first) = (state.players(), view::next_to_roll(state));
        let seats = [SeatInputs { rows: [0; PICKS], numbers: [0.0; SEAT_INPUTS] }; 4];
        let mut inputs = Inputs { players: count, first, table: self.table(state), seats };
        let (mut players, mut races) = ([Player::default(); 4], [Race::default(); 4]);
        for wait in 0..count {
            players[wait] = Player::new(state, Seat::ALL[inputs.seat(wait)]);
            races[wait] = self.race(&players[wait]);
        }
        let (players, races) = (&players[..count], &races[..count]);
        let dangers = self.dangers(players, races);
        for wait in 0..count {
            let draws = state.phase() == Phase::Draw && wait == count - 1;
            let landed = if draws { view::landed(state) } else { [false; 2] };
            inputs.seats[wait].rows = self.rows(&players[wait], count * (count - 1) / 2 - 1 + wait, landed);
            let numbers = &mut inputs.seats[wait].numbers;
            numbers[..24].copy_from_slice(&self.own(&players[wait], &races[wait]));
            numbers[24..39].copy_from_slice(&self.exposure(&dangers[wait], &races[wait]));
            numbers[39..].copy_from_slice(&rivalry(players, races, wait));
        }
        inputs
    }

    #[inline(always)]
    fn table(&self, state: &State) -> [f32; TABLE_INPUTS] {
        let (counts, size) = view::deck(state);
        let share = 3.0 / (size + 2.0);
        let mut table = [0.0; TABLE_INPUTS];
        table.iter_mut().zip(counts).for_each(|(input, count)| *input = count * share);
        table[12] = size / 16.0;
        table[13..].copy_from_slice(&self.rules);
        table
    }

    #[inline(always)]
    fn race(&self, player: &Player) -> Race {
        let (facts, &Player { low, high, hand, .. }) = (&self.facts, player);
        let (winning, one_by_one) = facts.finishes.both(player);
        let back = |space: usize| if facts.rules.bump == Bumping::BackTen { space.saturating_sub(10) } else { 0 };
        let (turns, stakes) = if player.is_alone() {
            (one_by_one, [facts.finishes.get(back(low), hand.shifts).turns - one_by_one, 0.0])
        } else {
            let bare = facts.turns(low, high);
            let saved = one_by_one / (facts.finishes.get(low, 0).turns + facts.finishes.get(high, 0).turns);
            (bare * saved, [facts.turns(back(low), high) - bare, facts.turns(low, back(high)) - bare])
        };
        Race {
            winning,
            wins: if player.restricted { 0.0 } else { facts.chance(winning) },
            one_by_one,
            turns: turns + f32::from(u8::from(player.restricted)),
            variance: facts.spread[low] * facts.spread[low] + 0.25 * facts.spread[high] * facts.spread[high],
            stakes: [stakes[0] * self.per_stake, stakes[1] * self.per_stake],
        }
    }

    #[inline(always)]
    fn dangers(&self, players: &[Player], races: &[Race]) -> [Danger; 4] {
        let (facts, mut dangers) = (&self.facts, [Danger::default(); 4]);
        for (victim, player) in players.iter().enumerate() {
            for (pawn, target) in [player.low, player.high].into_iter().enumerate() {
                if !(1..GOAL).contains(&target) {
                    continue;
                }
                let stake = races[victim].stakes[pawn];
                for (wait, attacker) in players.iter().enumerate() {
                    let reach = &facts.reach[usize::from(attacker.restricted)];
                    if wait < victim {
                        let hits = reach.hits(attacker, target);
                        let (soon, any) = (&mut dangers[victim].soon[pawn], hits.with_shift | hits.with_sweep);
                        soon[0] += facts.chance(hits.free);
                        soon[1] += facts.chance(hits.with_shift);
                        soon[2] += facts.chance(hits.with_sweep);
                        soon[3] += facts.chance(any);
                        dangers[wait].threats[0] += facts.chance(any) * stake;
                    } else if wait > victim {
                        let risk = facts.chance(reach.free_hits(attacker, target)) * stake;
                        dangers[victim].later += risk;
                        dangers[wait].threats[1] += risk;
                    }
                }
            }
        }
        dangers
    }

    #[inline(always)]
    fn rows(&self, player: &Player, place: usize, landed: [bool; 2]) -> [u16; PICKS] {
        let known = |space: usize| if self.knows_spaces || space == GOAL { space } else { space.min(1) };
        let (hand, alone) = (player.hand, usize::from(player.is_alone()));
        let holding = ((hand.count.min(5) * 3 + hand.sweeps) * 3 + hand.restricts) * 2 + usize::from(player.restricted);
        let draw = match landed {
            [false, false] => 0,
            [true, false] => known(player.low),
            [low, true] => known(player.high) + usize::from(low) * Space::COUNT,
        };
        let picks = [known(player.low) + alone * Space::COUNT, known(player.high), place, holding * 2 + alone, draw];
        let (mut rows, mut start) = ([0; PICKS], 0);
        for group in 0..PICKS {
            (rows[group], start) = ((start + picks[group]) as u16, start + GROUPS[group]);
        }
        rows
    }

    #[inline(always)]
    fn own(&self, player: &Player, race: &Race) -> [f32; 24] {
        let (facts, &Player { low, high, hand, .. }) = (&self.facts, player);
        let leader = if player.is_alone() { low } else { high };
        let (behind, ahead) = (facts.finishes.get(low, hand.shifts), facts.finishes.get(leader, hand.shifts));
        let holds = |shift: usize| (hand.shifts >> (shift - 1) & 1) as f32 * 0.5;
        [
            facts.turns(low, high) * self.per_turn - 2.0,
            facts.finishes.get(low, 0).turns * self.per_turn - 1.5,
            facts.finishes.get(leader, 0).turns * self.per_turn - 1.5,
            behind.turns * self.per_turn - 1.0,
            ahead.turns * self.per_turn - 1.0,
            race.one_by_one * self.per_turn - 2.0,
            race.wins * 2.0,
            facts.urgency[race.winning.ways() as usize],
            facts.chance(behind.rolls) * 2.0,
            facts.chance(ahead.rolls) * 2.0,
            facts.chance(facts.finishes.get(leader, 0).rolls) * 4.0,
            ahead.uses[1].count_ones() as f32 * 0.2,
            facts.finishes.get(0, hand.shifts).turns * self.per_turn - 1.5,
            low as f32 / 50.0 - 1.0,
            leader as f32 / 50.0 - 1.0,
            holds(1),
            holds(2),
            holds(3),
            holds(4),
            holds(5),
            holds(6),
            holds(7),
            holds(8),
            holds(9),
        ]
    }

    #[inline(always)]
    fn exposure(&self, danger: &Danger, race: &Race) -> [f32; 15] {
        let ([low, high], [low_stake, high_stake]) = (danger.soon, race.stakes);
        let cost = |way: usize| (low[way] * low_stake + high[way] * high_stake) * 2.0;
        [
            low_stake,
            high_stake,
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
            danger.later * 2.0,
            danger.threats[0] * 2.0,
            danger.threats[1] * 2.0,
        ]
    }
}

/// How the player who waits for `wait` others compares with the rivals.
#[inline(always)]
fn rivalry(players: &[Player], races: &[Race], wait: usize) -> [f32; 9] {
    let (race, share) = (&races[wait], 1.0 / (players.len() - 1) as f32);
    let (mut least, mut mean, mut survives, mut later) = (f32::MAX, 0.0, 1.0, 1.0);
    let (mut shifts, mut sweeps, mut restricts) = (0, 0, [0; 2]);
    for (other, (rival, theirs)) in players.iter().zip(races).enumerate() {
        if other != wait {
            let start = if other < wait { -0.5 } else { 0.5 };
            let lead = (theirs.turns - race.turns + start) / (theirs.variance + race.variance + 0.25).sqrt();
            (least, mean) = (if lead < least { lead } else { least }, mean + lead * share);
            *(if other < wait { &mut survives } else { &mut later }) *= 1.0 - theirs.wins;
            (shifts, sweeps) = (shifts + rival.hand.count, sweeps + rival.hand.sweeps);
            restricts[usize::from(other > wait)] += rival.hand.restricts;
        }
    }
    [
        least,
        mean,
        (1.0 - survives) * 2.0,
        (1.0 - later) * 2.0,
        shifts as f32 * share * 0.4,
        sweeps as f32 * 0.7,
        restricts[0] as f32 * 0.7,
        restricts[1] as f32 * 0.7,
        race.variance.sqrt() * 0.5 - 1.0,
    ]
}
