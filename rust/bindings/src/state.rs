//! The Python methods of `State`.

use primeclimb_core::{
    Error,
    game::{Die, Phase, Roll, Setup, Space},
};
use pyo3::{
    IntoPyObjectExt, intern,
    prelude::*,
    types::{PyString, PyTuple, PyType},
};

use crate::{
    arguments::{self, Limit},
    classes::{PyMove, PyMoves, PyState, PyStep},
    errors::{IllegalMove, InvalidState, OrRaise},
    values::{self, Reduced, Tuple},
};

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The parts of a position, as `State` and `State.replace` take them.
struct Parts<'a, 'py> {
    pawns: Given<'a, 'py>,
    rules: Given<'a, 'py>,
    player: Given<'a, 'py>,
    hands: Given<'a, 'py>,
    discard: Given<'a, 'py>,
    restricted: Given<'a, 'py>,
}

impl Parts<'_, '_> {
    /// `base`, with each part that was given in place of its own.
    fn put_in(self, base: Setup) -> PyResult<Setup> {
        let rules = self.rules.map_or(Ok(base.rules), arguments::rules)?;
        let pairs = |pawns| arguments::list(pawns, "pawns", |pair| arguments::pair(pair, &rules));
        let pile = |cards: &Bound<PyAny>, what| {
            arguments::list(cards, what, |card| arguments::card(card, Error::InvalidState))
        };
        let hands = |hands| arguments::list(hands, "hands", |hand| pile(hand, "each hand")).map(Some);
        let seats = |seats| arguments::list(seats, "restricted", arguments::seat);
        Ok(Setup {
            rules,
            pawns: self.pawns.map_or(Ok(base.pawns), pairs)?,
            player: self.player.map_or(Ok(base.player), arguments::seat)?,
            hands: self.hands.map_or(Ok(base.hands), hands)?,
            discard: self.discard.map_or(Ok(base.discard), |cards| pile(cards, "discard"))?,
            restricted: self.restricted.map_or(Ok(base.restricted), seats)?,
        })
    }
}

#[pymethods]
impl PyState {
    #[new]
    #[pyo3(
        signature = (pawns=None, *, rules=None, players=None, player=None, hands=None, discard=None, restricted=None),
        text_signature = "(pawns=None, *, rules='duel', players=None, player=0, hands=None, discard=(), restricted=())"
    )]
    fn new<'py>(
        pawns: Given<'_, 'py>,
        rules: Given<'_, 'py>,
        players: Given<'_, 'py>,
        player: Given<'_, 'py>,
        hands: Given<'_, 'py>,
        discard: Given<'_, 'py>,
        restricted: Given<'_, 'py>,
    ) -> PyResult<Self> {
        let parts = Parts { pawns, rules, player, hands, discard, restricted };
        let mut setup = parts.put_in(Setup::default())?;
        let count = |players| {
            setup.rules.check_players(arguments::integer(players, "players", Error::InvalidState)?).or_raise()
        };
        match (players.map(count).transpose()?.map(usize::from), setup.pawns.len()) {
            (players, _) if pawns.is_none() => setup.pawns = vec![setup.rules.start(); players.unwrap_or(2)],
            (Some(players), pairs) if players != pairs => {
                return Err(InvalidState::new_err(format!("players is {players}, but there are pawns for {pairs}")));
            }
            _ => {}
        }
        setup.build().map(Self).or_raise()
    }

    /// This state with some parts changed, and checked as a new one is. It works in any phase, and stays in it.
    ///
    /// `dice` is the uses left, and `dice=()` goes back to before the roll. A mover whose pawns change begins the move
    /// where they now stand.
    #[pyo3(signature = (*, pawns=None, rules=None, player=None, hands=None, discard=None, restricted=None, dice=None))]
    #[expect(clippy::too_many_arguments, reason = "each is a keyword")]
    fn replace<'py>(
        &self,
        pawns: Given<'_, 'py>,
        rules: Given<'_, 'py>,
        player: Given<'_, 'py>,
        hands: Given<'_, 'py>,
        discard: Given<'_, 'py>,
        restricted: Given<'_, 'py>,
        dice: Given<'_, 'py>,
    ) -> PyResult<Self> {
        let setup = Parts { pawns, rules, player, hands, discard, restricted }.put_in(self.0.setup())?;
        let die = |value: &Bound<PyAny>| {
            let face = setup.rules.face(arguments::integer(value, "a die", Error::InvalidState)?);
            face.map_err(|error| InvalidState::new_err(error.to_string()))
        };
        let dice = dice.map(|dice| arguments::list(dice, "dice", die)).transpose()?;
        self.0.replace(&setup, dice).map(Self).or_raise()
    }

    /// A whole number that no other state of this rule set has, for transposition tables.
    ///
    /// It is under `2**64` for two players without cards. Another release may number states differently, so
    /// store a state's text instead.
    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let [low, high] = match self.0.key() {
            [only, 0, 0, 0] => return only.into_bound_py_any(py),
            [a, b, c, d] => [[a, b], [c, d]].map(|[low, high]| u128::from(low) | u128::from(high) << 64),
        };
        high.into_bound_py_any(py)?.lshift(128)?.bitor(low)
    }

    /// The state that this line of text describes. `str(state)` writes such a line, exactly.
    #[classmethod]
    fn parse(_class: &Bound<'_, PyType>, text: &Bound<'_, PyAny>) -> PyResult<Self> {
        arguments::text(text, "a state's text")?.parse().map(Self).or_raise()
    }

    /// The rule set: a member of `Rules` for a preset, and else a `RuleSet`.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::rules(py, self.0.rules())
    }

    /// How many seats there are.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// `((low, high), ...)` by seat.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::pawns(py, self.0.board(), self.0.players())
    }

    /// Whose turn it is, or who has won.
    #[getter]
    fn player(&self) -> usize {
        self.0.player().index()
    }

    /// "roll", "move", "draw" or "over". The choice that an action card leaves is a "move" too.
    #[getter]
    fn phase<'py>(&self, py: Python<'py>) -> &Bound<'py, PyString> {
        match self.0.phase() {
            Phase::Roll => intern!(py, "roll"),
            Phase::Move | Phase::Choose(_) => intern!(py, "move"),
            Phase::Draw => intern!(py, "draw"),
            Phase::Over => intern!(py, "over"),
        }
    }

    /// The uses still to spend, ascending.
    #[getter]
    fn dice<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.0.dice().iter().map(Die::get).collect::<Vec<_>>())
    }

    /// The seat that has won, or `None`.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(|seat| seat.index())
    }

    /// Each seat's keepers, sorted.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(
            py,
            self.0
                .seats()
                .map(|seat| values::cards(py, self.0.rules(), self.0.hand(seat)))
                .collect::<PyResult<Vec<_>>>()?,
        )
    }

    /// The cards that can be drawn, sorted.
    #[getter]
    fn deck<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::cards(py, self.0.rules(), self.0.deck())
    }

    /// The discards, sorted.
    #[getter]
    fn discard<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::cards(py, self.0.rules(), self.0.discard())
    }

    /// The seats under a `restrict` card, which may only subtract or divide.
    #[getter]
    fn restricted<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.0.restricted().iter().map(|seat| seat.index()).collect::<Vec<_>>())
    }

    /// The spaces of the pawns that earned the card being drawn or resolved.
    #[getter]
    fn landed<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::spaces(py, self.0.landed())
    }

    /// The drawn action card that still needs a choice, if any.
    #[getter]
    fn card(&self) -> Option<&'static str> {
        self.0.card().map(|card| card.name())
    }

    /// The spaces of the pawns that earned the magic move now due.
    #[getter]
    fn magic<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::spaces(py, self.0.magic())
    }

    /// During a move, the red space on which each of the mover's pawns began, or `None`. A pawn can't land there.
    #[getter]
    fn began<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.0.began().map(|space| space.map(Space::get)))
    }

    /// The state after rolling these two dice, each from 1 to `rules.die`.
    fn roll(&self, a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<Self> {
        let die = |value| self.0.rules().face(arguments::integer(value, "a die", Error::Illegal)?).or_raise();
        self.0.roll(Roll::new(die(a)?, die(b)?)).map(Self).or_raise()
    }

    /// The state after drawing this card. An action with only one result is applied at once.
    fn draw(&self, card: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.0.draw(arguments::card(card, Error::Illegal)?).map(Self).or_raise()
    }

    /// `[(probability, outcome, state), ...]` for each distinct roll, or card.
    fn chances(&self, py: Python<'_>) -> PyResult<Vec<(f64, Py<PyAny>, Self)>> {
        let entry = |(probability, outcome)| {
            Ok((probability, values::outcome(py, outcome)?, Self(self.0.resolve(outcome).or_raise()?)))
        };
        self.0.chances().or_raise()?.into_iter().map(entry).collect()
    }

    /// The state after one random roll or draw, from one call of `rng.random()`.
    fn sample(&self, rng: &Bound<'_, PyAny>) -> PyResult<Self> {
        let Some(random) = rng.getattr_opt(intern!(rng.py(), "random"))? else {
            return Err(arguments::wrong_type("rng must have a random() method, like random.Random", rng));
        };
        self.0.outcome(random.call0()?.extract()?).and_then(|outcome| self.0.resolve(outcome)).map(Self).or_raise()
    }

    /// The roll or card that `sample` picks when `rng.random()` gives `uniform`.
    fn outcome(&self, py: Python<'_>, uniform: f64) -> PyResult<Py<PyAny>> {
        values::outcome(py, self.0.outcome(uniform).or_raise()?)
    }

    /// Every way to finish this decision, with no two giving the same result. Those that spend fewer keepers come first.
    ///
    /// A few keepers multiply into hundreds of thousands of moves, and all 13 into over a hundred million. Even then
    /// this takes only seconds and under 1 GB, lets other threads run, and stops on Ctrl-C. With blank shifts on top of
    /// such a hand it raises `InvalidArgument` unless there is a `limit`.
    ///
    /// Args:
    ///     limit: A list longer than this loses all the moves that spend the most keepers, then those that spend one
    ///         fewer, and so on until it fits; it is then not `complete`. Moves that spend no keeper are always listed.
    ///         If every winning move was lost, one is put back at the end.
    #[pyo3(signature = (limit=Limit::ALL), text_signature = "($self, limit=None)")]
    fn moves(&self, py: Python<'_>, limit: Limit) -> PyResult<PyMoves> {
        PyMoves::generate(py, &self.0, limit.0)
    }

    /// A `Move` that wins at once, or `None` if there is none.
    ///
    /// It is a search of its own, which is quick with any hand. It plays a `sweep` only if no other move wins, and as
    /// few shifts as it can.
    fn winning_move(&self) -> PyResult<Option<PyMove>> {
        Ok(self.0.winning_move().or_raise()?.map(|(steps, after)| PyMove::spelled(self.0, steps, after)))
    }

    /// Each legal next `Step`, whatever the size of the hand.
    fn steps(&self) -> PyResult<Vec<PyStep>> {
        Ok(self.0.steps().or_raise()?.into_iter().map(|step| PyStep { before: self.0, step }).collect())
    }

    /// The whole move that this text spells.
    #[pyo3(name = "move")]
    fn spell_move(&self, text: &Bound<'_, PyAny>) -> PyResult<PyMove> {
        let (steps, after) = self.0.spell_move(&arguments::text(text, "a move's text")?).or_raise()?;
        Ok(PyMove::spelled(self.0, steps, after))
    }

    /// The one step that this text spells.
    fn step(&self, text: &Bound<'_, PyAny>) -> PyResult<PyStep> {
        let steps = self.0.spell(&arguments::text(text, "a step's text")?).or_raise()?.0;
        let [step] =
            PyStep::chain(self.0, &steps).try_into().map_err(|_| IllegalMove::new_err("that is more than one step"))?;
        Ok(step)
    }

    /// Play a `Move`, a `Step` or steps in text, and return the state that results.
    fn play(&self, what: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (before, after) = if let Ok(played) = what.cast::<PyMove>() {
            played.get().states()
        } else if let Ok(played) = what.cast::<PyStep>() {
            (played.get().before, played.get().before.after(played.get().step))
        } else if what.is_instance_of::<PyString>() {
            (self.0, self.0.spell(&arguments::text(what, "a move")?).or_raise()?.1)
        } else {
            return Err(arguments::wrong_type("play takes a Move, a Step or text", what));
        };
        if before != self.0 {
            return Err(IllegalMove::new_err(format!("{what} belongs to another state: {before}")));
        }
        Ok(Self(after))
    }

    fn _forced(&self, card: &Bound<'_, PyAny>) -> PyResult<Option<PyStep>> {
        let forced = self.0.forced(arguments::card(card, Error::Illegal)?).or_raise()?;
        Ok(forced.map(|(before, step)| PyStep { before, step }))
    }

    fn _repr_svg_<'py>(state: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        state.py().import("primeclimb.show")?.call_method1("board_svg", (state,))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("State.parse('{}')", self.0)
    }

    fn __hash__(&self) -> u64 {
        values::hash(self.0)
    }

    fn __copy__(state: Py<Self>) -> Py<Self> {
        state
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(state: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        state
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        values::reduced(&py.get_type::<Self>(), "parse", self.0.to_string())
    }
}
