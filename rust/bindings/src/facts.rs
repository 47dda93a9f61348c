//! What Python may ask about spaces, rule sets and the deck.

use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use primeclimb_core::game::{BLANK_FAMILIES, Blanks, Kind, Op, Pair, SETTINGS, Seat, Space};
use pyo3::{
    prelude::*,
    types::{PyFrozenSet, PyTuple},
};

use crate::{
    arguments,
    errors::OrRaise,
    values::{self, Tuple},
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("RED", PyFrozenSet::new(module.py(), Space::all().filter(|space| space.is_red()).map(Space::get))?)?;
    module.add("GOAL", Space::GOAL.get())?;
    module.add("MAX_PLAYERS", Seat::ALL.len())?;
    module.add("MAX_TEXT", primeclimb_core::MAX_TEXT)?;
    module.add("MAX_BLANKS", Blanks::MOST)?;
    module.add("SETTINGS", SETTINGS.iter().map(|setting| (setting.name, setting.words)).collect::<Vec<_>>())?;
    let families = BLANK_FAMILIES.iter().map(|family| (family.name, *family.numbers.start(), *family.numbers.end()));
    module.add("BLANK_FAMILIES", families.collect::<Vec<_>>())?;
    module.add_function(wrap_pyfunction!(factors, module)?)?;
    module.add_function(wrap_pyfunction!(colors, module)?)?;
    module.add_function(wrap_pyfunction!(rules_named, module)?)?;
    module.add_function(wrap_pyfunction!(describe_rules, module)?)?;
    module.add_function(wrap_pyfunction!(pairs, module)?)
}

/// The prime factors of a space, ascending and with repeats; none for 0 and 1.
#[pyfunction]
fn factors<'py>(n: &Bound<'py, PyAny>) -> Tuple<'py> {
    PyTuple::new(n.py(), arguments::space(n)?.factors())
}

/// The colour of each prime factor of a space; `("grey",)` for 0 and 1.
#[pyfunction]
fn colors<'py>(n: &Bound<'py, PyAny>) -> Tuple<'py> {
    PyTuple::new(n.py(), arguments::space(n)?.colors())
}

#[pyfunction]
#[pyo3(signature = (name, changes=Vec::new()))]
fn rules_named<'py>(name: &Bound<'py, PyAny>, changes: Vec<[Bound<'py, PyAny>; 2]>) -> PyResult<Bound<'py, PyAny>> {
    let read = |[name, value]: &[Bound<'py, PyAny>; 2]| {
        Ok((arguments::text(name, "a setting")?, arguments::text(value, "its value")?))
    };
    let changes: Vec<_> = changes.iter().map(read).collect::<PyResult<_>>()?;
    values::rules(name.py(), arguments::rules(name)?.changed(&changes).or_raise()?)
}

type Words = Vec<(&'static str, String)>;
type CardFacts = (&'static str, &'static str, Option<u8>, u32, bool);

/// The settings' words, the nearest preset, the settings that differ from it, the same game without cards,
/// the operations of a die, and the deck.
type RuleFacts = (Words, String, Vec<&'static str>, String, String, Vec<CardFacts>);

#[pyfunction]
fn describe_rules(rules: &Bound<'_, PyAny>) -> PyResult<RuleFacts> {
    let rules = arguments::rules(rules)?;
    let (base, changes) = rules.changes();
    let changed = changes.into_iter().map(|(name, _)| name).collect();
    let ops = Op::ALL.into_iter().filter(|&op| rules.allows(op)).map(Op::symbol).collect();
    let facts = |Kind { card, copies, .. }| (card.name(), card.family(), card.number(), copies, card.is_keeper());
    let cards = rules.kinds().map(facts).collect();
    Ok((rules.words(), base.to_string(), changed, rules.without_cards().to_string(), ops, cards))
}

/// Each pair of spaces as a row, in the order of the tables' rows.
#[pyfunction]
fn pairs(py: Python<'_>) -> PyResult<Bound<'_, PyArray2<i16>>> {
    let spaces: Vec<_> = Pair::all().flat_map(Pair::spaces).map(|space| i16::from(space.get())).collect();
    spaces.into_pyarray(py).reshape([Pair::COUNT, 2])
}
