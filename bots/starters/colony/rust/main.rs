//! A colony bot. Its answers go to `println!`, so print anything else with `eprintln!`.
//!
//! To do better: remember fruit and water, find paths around water, send each ant to another
//! fruit, ambush carriers.

use std::collections::HashSet;
use std::error::Error;
use std::io::{stdin, BufRead};

type Cell = (i32, i32);

const STEPS: [(&str, i32, i32); 8] = [
    ("N", 0, -1),
    ("NE", 1, -1),
    ("E", 1, 0),
    ("SE", 1, 1),
    ("S", 0, 1),
    ("SW", -1, 1),
    ("W", -1, 0),
    ("NW", -1, -1),
];

struct Ant {
    number: i32,
    cell: Cell,
    carrying: bool,
}

#[derive(Default)]
struct Board {
    width: i32,
    height: i32,
    nest: Vec<Cell>,
}

/// What the ants see in one round.
#[derive(Default)]
struct View {
    round: i32,
    ants: Vec<Ant>,
    fruit: Vec<Cell>,
    obstacles: Vec<Cell>,
}

fn squared_distance(a: Cell, b: Cell) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}

/// The strategy: carry fruit home, walk to fruit in sight, or else scout a place that changes now
/// and then.
fn goal_of(ant: &Ant, board: &Board, view: &View) -> Cell {
    let places = if ant.carrying {
        &board.nest
    } else {
        &view.fruit
    };
    let trip = ant.number + view.round / 12 * 3;
    places
        .iter()
        .copied()
        .min_by_key(|&place| squared_distance(place, ant.cell))
        .unwrap_or((trip * 7 % board.width, trip * 5 % board.height))
}

/// Takes each ant to the free cell nearest its goal.
fn orders(board: &Board, view: &View) -> String {
    let mut taken: HashSet<Cell> = view.ants.iter().map(|ant| ant.cell).collect();
    taken.extend(view.fruit.iter().chain(&view.obstacles));
    let mut line = vec!["MOVE".to_string()];
    for ant in &view.ants {
        let goal = goal_of(ant, board, view);
        let best = STEPS
            .iter()
            .map(|(direction, dx, dy)| (direction, (ant.cell.0 + dx, ant.cell.1 + dy)))
            .filter(|(_, (x, y))| (0..board.width).contains(x) && (0..board.height).contains(y))
            .filter(|(_, cell)| !taken.contains(cell))
            .min_by_key(|&(_, cell)| squared_distance(cell, goal));
        if let Some((direction, cell)) = best {
            taken.insert(cell);
            line.push(format!("{}:{direction}", ant.number));
        }
    }
    line.join(" ")
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut board = Board::default();
    let mut view = View::default();
    for line in stdin().lock().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["GAME", _, _, width, height, ..] => {
                board = Board {
                    width: width.parse()?,
                    height: height.parse()?,
                    nest: Vec::new(),
                }
            }
            ["NEST", x, y] => board.nest.push((x.parse()?, y.parse()?)),
            ["ROUND", round, ..] => {
                view = View {
                    round: round.parse()?,
                    ..View::default()
                }
            }
            ["ANT", number, x, y, carrying] => view.ants.push(Ant {
                number: number.parse()?,
                cell: (x.parse()?, y.parse()?),
                carrying: carrying == "1",
            }),
            ["FRUIT", x, y] => view.fruit.push((x.parse()?, y.parse()?)),
            ["WATER" | "RIVAL" | "RIVAL_NEST", x, y, ..] => {
                view.obstacles.push((x.parse()?, y.parse()?))
            }
            ["GO"] => println!("{}", orders(&board, &view)),
            _ => {}
        }
    }
    Ok(())
}
