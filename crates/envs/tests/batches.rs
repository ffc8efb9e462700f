//! What a batch promises beyond what Python can ask of it. The games are tested from there.

use gridwise_envs::Actions::{Choices, Scores};
use gridwise_envs::Buffer::{Bytes, Floats};
use gridwise_envs::{Batch, Error, Halite, HaliteOptions, Restart, Setup, View};
use gridwise_grid::{Budget, Cancel, Rng};

const GAMES: usize = 7;

fn batch(threads: usize) -> (Batch, Vec<f32>) {
    let setup = Setup { ships: Some(3), turn_limit: Some(12), ..Setup::default() };
    let options = HaliteOptions { setup, view: View::Windows(2), ..HaliteOptions::default() };
    let batch = Batch::new(Halite::new(options).unwrap(), GAMES).unwrap();
    let mut batch = batch.threads(threads).autoreset(true);
    let mut values = vec![0.0; GAMES * batch.spec().observation_len()];
    let restarts: Vec<_> = (0..GAMES as u64).map(Restart::Seed).collect();
    batch.reset(&restarts, Floats(&mut values), &Budget::new()).unwrap();
    (batch, values)
}

#[test]
fn threads_change_nothing() {
    let [one, others @ ..] = [1, 0, 2, 16].map(|threads| {
        let ((mut batch, mut values), mut rng) = (batch(threads), Rng::new(0));
        let step = |_| {
            let actions: Vec<_> = (0..3 * GAMES).map(|_| rng.below(5) as i64).collect();
            batch.step(Choices(&actions), Floats(&mut values), &Budget::new()).unwrap();
            (values.clone(), batch.outcomes().collect::<Vec<_>>(), batch.report().unwrap())
        };
        (0..30).map(step).collect::<Vec<_>>()
    });
    assert!(others.iter().all(|other| *other == one));
}

#[test]
fn a_wrong_buffer_or_kind_of_action_changes_nothing() {
    let ((mut batch, mut values), budget) = (batch(1), Budget::new());
    let before = batch.report().unwrap();
    let mut bytes = vec![0; values.len()];
    for result in [
        batch.step(Choices(&[0; 3 * GAMES]), Floats(&mut values[1..]), &budget),
        batch.step(Choices(&[0; GAMES]), Floats(&mut values), &budget),
        batch.reset(&[Restart::Next], Floats(&mut values), &budget),
        batch.step(Scores(&[0.0; 3 * GAMES]), Floats(&mut values), &budget),
        batch.step(Choices(&[0; 3 * GAMES]), Bytes(&mut bytes), &budget),
    ] {
        assert!(matches!(result, Err(Error::Invalid(_))), "{result:?}");
    }
    assert_eq!(batch.report().unwrap(), before);
}

#[test]
fn after_a_cancelled_call_every_game_needs_a_reset() {
    let ((mut batch, mut values), cancel) = (batch(2), Cancel::new());
    cancel.cancel();
    let mut restarts = [Restart::Keep; GAMES];
    restarts[3] = Restart::Next;
    let result = batch.reset(&restarts, Floats(&mut values), &Budget::new().cancel(&cancel));
    assert!(matches!(result, Err(Error::GaveUp(_))));
    let result = batch.reset(&restarts, Floats(&mut values), &Budget::new());
    assert!(matches!(result, Err(Error::ResetNeeded(_))));
    batch.reset(&[Restart::Next; GAMES], Floats(&mut values), &Budget::new()).unwrap();
}
