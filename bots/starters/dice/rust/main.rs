//! A dice bot. Its answers go to `println!`, so print anything else with `eprintln!`.

use std::error::Error;
use std::io::{stdin, BufRead};

/// The strategy. Try taking more risk when the opponent is close to winning.
fn should_roll(_saved: i32, unsaved: i32, _theirs: i32) -> bool {
    unsaved < 17
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut saved = 0;
    for line in stdin().lock().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["TURN", mine, theirs, ..] => {
                let mine: i32 = mine.parse()?;
                if should_roll(saved, mine - saved, theirs.parse()?) {
                    println!("ROLL");
                } else {
                    saved = mine;
                    println!("SAVE");
                }
            }
            ["WIN" | "DEF", ..] => saved = 0,
            _ => {}
        }
    }
    Ok(())
}
