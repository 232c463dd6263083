use std::io::{stdin, BufRead, Result};

fn main() -> Result<()> {
    for line in stdin().lock().lines() {
        if line?.starts_with("TURN") {
            println!("ROLL");
        }
    }
    Ok(())
}
