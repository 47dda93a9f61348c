//! Trains the evaluator's networks by self-play, on one thread, and writes their weights.

mod courses;
mod learner;
mod school;
mod selfplay;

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
        .arg(arg!(--scale <X> "Multiplies the games").value_parser(value_parser!(f64)).default_value("1"))
        .arg(arg!(--out <FOLDER> "Where the weights go").value_parser(value_parser!(PathBuf)).default_value(SHIPPED))
        .get_matches();
    let wanted: Vec<&String> = arguments.get_many("NETWORK").into_iter().flatten().collect();
    let seed: u64 = *arguments.get_one("seed").expect("it has a default");
    let scale: f64 = *arguments.get_one("scale").expect("it has a default");
    let folder: &PathBuf = arguments.get_one("out").expect("it has a default");
    fs::create_dir_all(folder)?;
    let file = |name: &str| folder.join(name).with_extension("bin");
    for course in COURSES.iter().filter(|course| wanted.iter().any(|name| *name == course.name)) {
        // Each has the seed afresh, so that training one alone gives the same weights.
        let (mut rng, began) = (Rng::with_seed(seed), Instant::now());
        let mut learner = match course.after {
            Some(name) => Learner::from_bytes(&fs::read(file(name)).map_err(|_| format!("train {name} first"))?),
            None => Learner::new(&mut rng),
        };
        let mut saved = Ok(());
        school::train(
            course,
            (course.games as f64 * scale) as usize,
            &mut learner,
            &mut rng,
            |games, error, learner| {
                println!("{}: {games} games, error {error:.4}, {:.0} s", course.name, began.elapsed().as_secs_f32());
                saved = fs::write(file(course.name), learner.to_bytes());
            },
        )?;
        saved?;
    }
    Ok(())
}
