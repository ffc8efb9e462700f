//! Steps a game of Halite, and collects what a network would learn from: each ship's window, and
//! the move that `greedy` made in it.

use gridwise::halite::{Action, Channel, Game, Observer, bots};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::builder().seed(1).size("32x32".parse()?).turn_limit(100).build()?;
    let mut players = [bots::by_name("greedy")?, bots::by_name("random")?];
    let mut observer = Observer::new(Channel::BASIC, Observer::DEFAULT_RADIUS)?;

    let (mut windows, mut moves, mut commands) = (Vec::new(), Vec::new(), Vec::new());
    while !game.is_over() {
        game.ask(&mut players, &mut commands);
        // Both are taken before the step, so that no window gives its move away.
        windows.extend_from_slice(observer.windows(game.state(), 0));
        moves.extend(game.state().actions(0, &commands[0]));
        game.step(&commands);
    }

    println!("greedy banked {} halite", game.statistics()[0].score);
    println!("{} windows of {:?}", windows.len() / observer.window_len(), observer.shape());
    for action in Action::ALL {
        println!("{:>5}: {}", action.name(), moves.iter().filter(|&&made| made == action).count());
    }
    Ok(())
}
