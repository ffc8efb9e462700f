//! Counts allocations, so it has an allocator and a test binary of its own.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridwise_grid::{Grid, Point};
use gridwise_halite::{Channel, Command, Direction, Game, Observer, State};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_game_steps_and_observes_without_allocating() {
    let board = State::builder(Grid::filled("32x32".parse().unwrap(), 500));
    let board = board.player(Point::new(0, 0), 1 << 20).player(Point::new(16, 0), 1 << 20);
    let board = (0..40).fold(board, |board, id| {
        board.ship(id as usize % 2, id, Point::new(id as i32 % 4, 1 + id as i32 / 4), 900)
    });
    let mut game = Game::from_state(board.build().unwrap());
    let mut observer = Observer::new(Channel::FULL, 16).unwrap();
    // The fleets sail east and mine by turns, while every second spawn sinks the one before.
    let fleet = |owner: u32, direction| {
        let moves = (owner..40).step_by(2).map(move |id| Command::Move(id, direction));
        moves.chain([Command::Spawn]).collect::<Vec<_>>()
    };
    let turns = [Direction::East, Direction::Stay]
        .map(|direction| [fleet(0, direction), fleet(1, direction)]);
    let mut play = |count| {
        for commands in turns.iter().cycle().take(count) {
            game.step(commands);
            observer.windows(game.state(), 0);
        }
    };
    play(10);
    let before = ALLOCATIONS.get();
    play(490);
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(game.is_over() && game.statistics()[0].collisions == 500 && before > 0);
}
