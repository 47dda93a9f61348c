//! Trains the evaluator's networks by self-play, on every core, and writes their weights.

mod courses;
mod learner;
mod selfplay;
mod training;

use std::{error::Error, fs, path::PathBuf, time::Instant};

use clap::{Command, arg, value_parser};
use fastrand::Rng;

use courses::COURSES;
use learner::Learner;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/src/eval/weights");

fn main() -> Result<(), Box<dyn Error>> {
    let names = COURSES.map(|course| course.name);
    let arguments = Command::new("primeclimb-trainer")
        .about("Trains the evaluator's networks by self-play")
        .arg(arg!([NETWORK]... "The networks to train").value_parser(names).default_values(names))
        .arg(arg!(--seed <N>).value_parser(value_parser!(u64)).default_value("1"))
        .arg(arg!(--games <N> "The games for each network, if not its course's").value_parser(value_parser!(usize)))
        .arg(arg!(--rate <X> "Adam's rate at the start, if not the course's").value_parser(value_parser!(f32)))
        .arg(arg!(--start <FOLDER> "Go on training the weights in this folder").value_parser(value_parser!(PathBuf)))
        .arg(arg!(--out <FOLDER> "Where the weights go").value_parser(value_parser!(PathBuf)).default_value(SHIPPED))
        .get_matches();
    let wanted: Vec<&String> = arguments.get_many("NETWORK").into_iter().flatten().collect();
    let seed: u64 = *arguments.get_one("seed").expect("it has a default");
    let folder: &PathBuf = arguments.get_one("out").expect("it has a default");
    fs::create_dir_all(folder)?;
    let file = |folder: &PathBuf, name: &str| folder.join(name).with_extension("bin");
    for mut course in COURSES.into_iter().filter(|course| wanted.iter().any(|name| *name == course.name)) {
        course.games = *arguments.get_one("games").unwrap_or(&course.games);
        course.rate = *arguments.get_one("rate").unwrap_or(&course.rate);
        // Each has the seed afresh, so that training one alone gives the same weights.
        let (mut rng, began) = (Rng::with_seed(seed), Instant::now());
        let start = arguments.get_one("start").map(|start| file(start, course.name));
        let mut learner = match start.or(course.after.map(|name| file(folder, name))) {
            Some(path) => {
                Learner::from_bytes(&fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?)
            }
            None => Learner::new(&mut rng),
        };
        training::train(&course, &mut learner, &mut rng, |games, error| {
            println!("{}: {games} games, error {error:.5}, {:.0} s", course.name, began.elapsed().as_secs_f32());
        })?;
        fs::write(file(folder, course.name), learner.to_bytes())?;
    }
    Ok(())
}
