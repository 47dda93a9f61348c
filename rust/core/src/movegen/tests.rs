use std::collections::HashSet;

use super::{BatchGenerator, Generator};
use crate::game::{Board, Card, Pair, Phase, Roll, Rules, SETTINGS, Seat, Setup, Space, State, turn::Mover};

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn rules(&mut self) -> Rules {
        loop {
            let mut settings = *Rules::PRESETS[self.below(5)];
            for _ in 0..self.below(5) {
                let setting = &SETTINGS[self.below(SETTINGS.len())];
                (setting.set)(&mut settings, self.below(setting.words.len()));
            }
            let blanks = ["", "", "shift-10+shift-10+shift-50", "shift-12+shift-30+goto-5"][self.below(4)];
            if let Ok(rules) = Rules::new(settings) {
                return rules.changed(&[("blanks", blanks)]).unwrap_or(rules);
            }
        }
    }

    /// A decision on a crowded board, often near Start or the goal.
    fn decision(&mut self, rules: Rules) -> State {
        loop {
            let (players, first) = (2 + self.below(3), [0, 8, 40, 86][self.below(4)]);
            let mut space = || Space::new((first + self.below(18)).min(101) as u8).unwrap();
            let mut pair = || Pair::new(space(), if rules.pawns == 1 { Space::GOAL } else { space() });
            let mut setup = Setup { rules, pawns: (0..players).map(|_| pair()).collect(), ..Setup::default() };
            let player = self.below(players);
            setup.player = player as i64;
            if rules.has_cards() {
                let keepers: Vec<Card> =
                    rules.sorted(rules.deck()).into_iter().filter(|card| card.is_keeper()).collect();
                let mut hands = vec![Vec::new(); players];
                hands[player] = (0..self.below(4)).map(|_| keepers[self.below(keepers.len())]).collect();
                setup.hands = Some(hands);
                setup.restricted = (0..self.below(3) / 2).map(|_| self.below(players) as i64).collect();
            }
            let Ok(state) = setup.build() else { continue };
            let state = state.resolve(state.outcome(self.below(100) as f64 / 100.0).unwrap()).unwrap();
            let steps = state.steps().unwrap();
            let stepped = state.after(steps[self.below(steps.len())]);
            return if self.below(4) == 0 && stepped.phase() == Phase::Move { stepped } else { state };
        }
    }
}

/// The ends of a breadth-first walk over the rules' own steps, in rounds that each spend one keeper more.
fn plain_walk(start: State) -> Vec<State> {
    let (mut seen, mut midway, mut ends) = (HashSet::from([start]), vec![start], Vec::new());
    let (mut played, mut at) = (0, 0);
    while at < midway.len() {
        let keeper = played == midway.len();
        let next = if keeper { &mut at } else { &mut played };
        let state = midway[*next];
        *next += 1;
        for step in state.steps().unwrap().into_iter().filter(|step| step.keeper().is_some() == keeper) {
            let after = state.after(step);
            if seen.insert(after) {
                if after.phase() == Phase::Move { &mut midway } else { &mut ends }.push(after);
            }
        }
    }
    ends
}

#[test]
fn the_generator_finds_what_a_plain_walk_over_the_steps_finds() {
    assert_matches_plain_walk(Random(1), 1500);
}

#[test]
#[ignore = "slow"]
fn it_does_so_in_many_more_positions() {
    assert_matches_plain_walk(Random(3), 60_000);
}

fn assert_matches_plain_walk(mut random: Random, rounds: usize) {
    for round in 0..rounds {
        let rules = if round % 5 == 0 { Rules::CLASSIC } else { random.rules() };
        let state = random.decision(rules);
        let (mut found, mut expected) =
            (state.moves(usize::MAX).unwrap().iter().collect::<Vec<_>>(), plain_walk(state));
        let has_keepers = !state.hand(state.player()).is_empty() || state.restricted().contains(state.player());
        if has_keepers || super::dice::DepthFirst::serves(&rules, state.dice()) {
            found.sort();
            expected.sort();
        }
        assert!(found == expected, "{state}");
        let win = state.winning_move().unwrap();
        assert_eq!(win.is_some(), expected.iter().any(|after| after.winner().is_some()), "{state}");
    }
}

#[test]
fn the_steps_of_a_move_lead_to_its_state() {
    let mut random = Random(2);
    for _ in 0..1000 {
        let rules = random.rules();
        let state = random.decision(rules);
        let moves = state.moves(300).unwrap();
        let index = random.below(moves.len());
        assert_eq!(moves.steps(index).into_iter().fold(state, |state, step| state.after(step)), moves.after(index));
    }
}

/// At every level of vector instructions, a block finds what the generator does, in the same order.
fn assert_blocks_match(cases: &[(Rules, Vec<(Board, Roll)>)]) {
    let mut generator = Generator::default();
    for mut block in crate::tests::levels().into_iter().map(BatchGenerator::at) {
        for (rules, rows) in cases {
            for rows in rows.chunks(BatchGenerator::ROWS) {
                rows.iter().enumerate().for_each(|(at, &(board, roll))| block.set(at, board, roll));
                block.prepare(rules, rows.len(), 8);
                for (at, &(board, roll)) in rows.iter().enumerate() {
                    let mut found = Vec::new();
                    block.extend(&Mover::new(*rules, Seat::FIRST), at, &mut found);
                    let expected: Vec<_> = generator.results(*rules, board, roll).map(Board::numbers).collect();
                    assert_eq!(found, expected, "{rules} {:?} {roll:?}", board.numbers());
                }
            }
        }
    }
}

#[test]
fn a_block_does_the_arithmetic_of_every_space_and_roll() {
    let pairs = (0..101).flat_map(|space| [space / 2, 101].map(|other| Pair::new(Space(space), Space(other))));
    let rows: Vec<_> = pairs.flat_map(|pair| Roll::all().map(move |roll| (Board::new(&[pair]), roll))).collect();
    let rules = ["duel", "duel:multiply=no", "duel:divide=no", "duel:multiply=no,divide=no"];
    assert_blocks_match(&rules.map(|rules| (rules.parse().unwrap(), rows.clone())));
}

#[test]
fn a_block_bumps_as_the_generator_does() {
    let mut random = Random(4);
    let cases = (0..300).map(|round| {
        let rules = if round % 5 == 0 { Rules::DUEL } else { random.rules().without_cards() };
        let rolls: Vec<_> = rules.rolls().collect();
        let rows = (0..60).map(|_| (random.decision(rules).board(), rolls[random.below(rolls.len())]));
        (rules, rows.filter(|(board, _)| board.check_at_rest(&rules, 1).is_ok()).collect())
    });
    assert_blocks_match(&cases.collect::<Vec<_>>());
}
