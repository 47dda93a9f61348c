//! Each test is one rule: a position goes in, and a position comes out.

use super::{Card, Rules, State};

fn state(text: &str) -> State {
    text.parse().unwrap()
}

/// The state after these steps, and then after each card that follows a `|` and its choice.
#[track_caller]
fn assert_leads_to(start: &str, play: &str, end: &str) {
    let mut parts = play.split('|').map(str::trim);
    let mut now = state(start).spell(parts.next().unwrap()).unwrap().1;
    for part in parts {
        now = if now.is_deciding() { now.spell(part).unwrap().1 } else { now.draw(part.parse().unwrap()).unwrap() };
    }
    assert_eq!(now.to_string(), state(&format!("{} {end}", now.rules())).to_string());
}

#[track_caller]
fn assert_refused(start: &str, play: &str, cause: &str) {
    let error = state(start).spell_move(play).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_step_stays_on_the_board_and_is_whole() {
    assert_refused("duel 26,101/0,0 dice=3,9", "26+9 35*3", "off the board");
    assert_refused("duel 26,101/0,0 dice=3,9", "26/3", "not a whole number");
}

#[test]
fn the_last_pawn_wins_with_a_die_unused() {
    for rules in Rules::PRESETS {
        assert_leads_to(&format!("{rules} 100,101/0,0 dice=1,5"), "100+1", "101,101/0,0 phase=over");
    }
}

#[test]
fn passing_through_a_rival_bumps_only_when_each_die_counts() {
    assert_leads_to("duel 0,31/33,37 dice=2,4", "31+2 33+4", "0,37/0,0 turn=B");
    assert_leads_to("duel:timing=move 0,31/33,37 dice=2,4", "31+2 33+4", "0,37/0,33 turn=B");
}

#[test]
fn nobody_is_bumped_with_bumps_off() {
    assert_leads_to("duel:bump=none 0,31/33,37 dice=2,4", "31+2 33+4", "0,37/33,37 turn=B");
}

#[test]
fn a_pawn_bumps_its_partner_only_with_bump_own() {
    assert_leads_to("classic 9,10/0,0 dice=2,3", "9+3 10+2", "0,12/0,0 turn=B");
    assert_leads_to("classic:bump_own=no 9,10/0,0 dice=2,3", "9+3 10+2", "12,12/0,0 turn=B");
}

#[test]
fn a_pawn_that_goes_back_ten_skips_past_others() {
    assert_leads_to("junior 0,21/20,30 dice=1,8", "21+8 29+1", "0,30/10,20 turn=B");
}

#[test]
fn doubles_give_as_many_uses_as_the_rules_say() {
    let uses = |rules: &str| {
        let start = state(&format!("{rules} 0,0/0,0"));
        start.resolve(start.outcome(0.0).unwrap()).unwrap().dice().iter().count()
    };
    assert_eq!([uses("duel"), uses("duel:doubles=4")], [2, 4]);
}

#[test]
fn a_smaller_die_has_fewer_rolls_and_refuses_the_rest() {
    let chances = state("duel:die=6 0,0/0,0").chances().unwrap();
    assert_eq!(chances.len(), 21);
    assert!((chances.iter().map(|chance| chance.0).sum::<f64>() - 1.0).abs() < 1e-12);
    assert!("duel:die=6 0,0/0,0 dice=1,7".parse::<State>().is_err());
}

#[test]
fn a_pawn_has_not_landed_where_it_began() {
    assert_leads_to("classic 11,13/0,0 dice=2,7", "11+7 18+2", "13,20/0,0 turn=B");
    assert_leads_to("classic 11,13/0,0 dice=2,7", "13+7 11+2", "13,20/0,0 landed=13");
}

#[test]
fn pawns_that_meet_forget_where_they_began_unless_they_began_together() {
    assert_leads_to("classic 11,13/0,0 dice=2,7", "11+2 13+7", "13,20/0,0 landed=13");
    assert_leads_to("classic:bump_own=no 13,13/0,0 dice=1,2", "13+1 14+2", "13,16/0,0 turn=B");
}

#[test]
fn a_restricted_player_drops_a_die_that_has_no_step() {
    assert_leads_to("classic 7,101/0,0 dice=5,9 restricted=A", "7-5", "2,101/0,0 turn=B");
    assert_refused("classic:divide=no 10,101/0,0 dice=2,5 restricted=A", "10/2", "do not divide");
}

#[test]
fn a_sweep_reaches_two_spaces_and_is_no_bump() {
    let after = "50,101/0,53 dice=3,4 discard=sweep";
    assert_leads_to("classic:bump=none 50,101/48,53 dice=3,4 hands=sweep/-", "sweep:50", after);
}

#[test]
fn a_card_bumps_as_the_rules_do() {
    let start = "classic:bump=back-10 10,101/20,30 dice=1,2";
    assert_leads_to(start, "10+1 11+2 | advance", "20,101/10,30 turn=B discard=advance");
}

#[test]
fn a_blank_can_win_and_leaves_a_pawn_that_would_fall_off() {
    let start = "classic:pawns=1,blanks=goto-101+back-20 10/0 dice=1,2";
    assert_leads_to(start, "10+1 11+2 | goto-101", "101/0 phase=over discard=goto-101");
    assert_leads_to(start, "10+1 11+2 | back-20", "13/0 turn=B discard=back-20");
}

#[test]
fn a_swap_may_not_put_rivals_together() {
    let start = "classic:bump_own=no 13,13/20,30 landed=13,13 card=swap";
    assert!(state(start).spell("swap:A13/B20").is_err());
    assert_leads_to(start, "swap:B20/B30", "13,13/20,30 turn=B discard=swap");
}

#[test]
fn with_no_card_to_draw_the_turn_ends() {
    let without: Vec<_> = Card::boxed().map(Card::name).collect();
    let start = format!("classic:without={} 10,101/0,0 dice=1,2", without.join("+"));
    assert_leads_to(&start, "10+1 11+2", "13,101/0,0 turn=B");
}

#[test]
fn magic_leads_to_the_next_red_space_or_doubles_the_other_pawn() {
    assert_leads_to("junior 20,90/0,0 dice=3,4", "90+3 93+4 magic:97>101", "20,101/0,0 turn=B");
    assert_leads_to("junior 20,90/0,0 dice=3,4", "90+3 93+4 magic:20>40", "40,97/0,0 turn=B");
}

#[test]
fn after_each_die_even_a_step_that_stays_earns_magic() {
    assert_leads_to("junior-instant:multiply=yes 97,101/0,0 dice=1,9", "97*1 magic:97>101", "101,101/0,0 phase=over");
}

#[test]
fn rule_sets_with_the_same_settings_are_one() {
    assert_eq!("classic:red=nothing".parse(), Ok(Rules::CLASSIC_NOCARDS));
    let rules: Rules = "Classic: blanks=forward-20, without=sweep,steal, pawns=1".parse().unwrap();
    assert_eq!(rules.to_string(), "classic:pawns=1,without=steal+sweep,blanks=forward-20");
}
