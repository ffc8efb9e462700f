//! What a batch promises beyond what Python can ask of it. The games are tested from there.

use gridwise_envs::{Batch, Episode, Error, Halite, HaliteOptions, Restart};
use gridwise_grid::{Budget, Cancel, Rng};

const GAMES: usize = 7;

fn batch(threads: usize) -> (Batch, Vec<f32>) {
    let options = HaliteOptions { ships: 3, radius: 2, turn_limit: Some(12), ..Default::default() };
    let batch = Batch::new(Halite::new(options).unwrap(), GAMES).unwrap();
    let mut batch = batch.threads(threads).autoreset(true);
    let mut values = vec![0.0; GAMES * batch.spec().observation_len()];
    let restarts: Vec<_> = (0..GAMES as u64).map(Restart::Seed).collect();
    batch.reset(&restarts, &mut values, &Budget::new()).unwrap();
    (batch, values)
}

#[test]
fn threads_change_nothing() {
    let [one, others @ ..] = [1, 0, 2, 16].map(|threads| {
        let ((mut batch, mut values), mut rng) = (batch(threads), Rng::new(0));
        let step = |_| {
            let actions: Vec<_> = (0..3 * GAMES).map(|_| rng.below(5) as i64).collect();
            batch.step(&actions, &mut values, &Budget::new()).unwrap();
            (values.clone(), batch.outcomes().collect::<Vec<_>>(), batch.report())
        };
        (0..30).map(step).collect::<Vec<_>>()
    });
    assert!(others.iter().all(|other| *other == one));
}

#[test]
fn a_wrong_buffer_or_saved_episode_changes_nothing() {
    let ((mut batch, mut values), budget) = (batch(1), Budget::new());
    let before = batch.report();
    let saved = |actions: &[u16]| vec![Some(Episode { seed: 9, actions: actions.into() }); GAMES];
    for result in [
        batch.step(&[0; 3 * GAMES], &mut values[1..], &budget),
        batch.step(&[0; GAMES], &mut values, &budget),
        batch.reset(&[Restart::Next], &mut values, &budget),
        batch.restore(&saved(&[0, 0]), &budget),
        batch.restore(&saved(&[0, 0, 5]), &budget),
    ] {
        assert!(matches!(result, Err(Error::Invalid(_))), "{result:?}");
    }
    assert_eq!(batch.report(), before);
}

#[test]
fn after_a_cancelled_call_every_game_needs_a_reset() {
    let ((mut batch, mut values), cancel) = (batch(2), Cancel::new());
    cancel.cancel();
    let mut restarts = [Restart::Keep; GAMES];
    restarts[3] = Restart::Next;
    let result = batch.reset(&restarts, &mut values, &Budget::new().cancel(&cancel));
    assert!(matches!(result, Err(Error::GaveUp(_))));
    let result = batch.reset(&restarts, &mut values, &Budget::new());
    assert!(matches!(result, Err(Error::ResetNeeded(_))));
    batch.reset(&[Restart::Next; GAMES], &mut values, &Budget::new()).unwrap();
}
