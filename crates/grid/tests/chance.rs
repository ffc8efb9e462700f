//! The generator, budgets and work over threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use gridwise_grid::{Budget, Cancel, GaveUp, Rng, parallel};

/// The figures come from a separate implementation of the same definitions.
#[test]
fn a_seed_gives_the_same_numbers_everywhere() {
    let mut rng = Rng::new(7);
    assert_eq!([rng.next_u64(), rng.next_u64()], [1338908020163972211, 12928225193403962188]);
    assert_eq!([(); 4].map(|()| rng.below(100)), [15, 73, 21, 71]);
    assert_eq!(rng.unit(), 0.79111415594913);
    let mut order = [0, 1, 2, 3, 4, 5];
    rng.shuffle(&mut order);
    assert_eq!(order, [0, 5, 3, 1, 2, 4]);
    assert_eq!([(); 5].map(|()| rng.weighted(&[1.0, 2.0, 3.0]).unwrap()), [2, 2, 2, 2, 0]);
    assert_eq!(Rng::item_seed(7, 3), 7758145696617331093);
}

fn shares<T: Hash + Eq>(mut draw: impl FnMut(&mut Rng) -> T) -> HashMap<T, f64> {
    let mut shares = HashMap::new();
    for item in 0..60_000 {
        *shares.entry(draw(&mut Rng::for_item(1, item))).or_default() += 1.0 / 60_000.0;
    }
    shares
}

#[test]
fn draws_have_their_stated_chances() {
    let orders = shares(|rng| {
        let mut order = [0, 1, 2];
        rng.shuffle(&mut order);
        order
    });
    assert!(orders.len() == 6 && orders.values().all(|share| (share - 1.0 / 6.0).abs() < 0.01));

    let weighted = shares(|rng| rng.weighted(&[0.0, 1.0, f64::NAN, 3.0, -1.0]).unwrap());
    assert!(weighted.len() == 2 && (weighted[&3] - 0.75).abs() < 0.01);

    // Without the second draw, every third number of this range would come twice as often.
    let thirds = shares(|rng| rng.below(3 << 62) % 3);
    assert!(thirds.values().all(|share| (share - 1.0 / 3.0).abs() < 0.01));
}

#[test]
fn nothing_to_draw_from_is_no_panic() {
    let mut rng = Rng::new(0);
    assert_eq!(rng.below(0), 0);
    assert_eq!(rng.choose::<u8>(&[]), None);
    assert_eq!(rng.weighted(&[0.0, 0.0]), None);
}

#[test]
fn a_meter_stops_for_each_reason() {
    let mut meter = Budget::new().work(5000).default_work(1).meter();
    assert_eq!(std::iter::repeat_with(|| meter.spend(1)).position(|r| r.is_err()), Some(5000));
    assert_eq!(meter.spend(0), Err(GaveUp::Work));
    assert_eq!(Budget::new().time(Duration::ZERO).meter().spend(1), Err(GaveUp::Time));
    assert_eq!(Budget::new().time(Duration::MAX).meter().spend(u64::MAX), Ok(()));

    let token = Cancel::new();
    let mut meter = Budget::new().cancel(&token).meter();
    assert_eq!(meter.spend(1), Ok(()));
    token.cancel();
    assert_eq!((0..2000).try_for_each(|_| meter.spend(1)), Err(GaveUp::Cancelled));
}

#[test]
fn results_keep_their_order_on_any_number_of_threads() {
    let draw = |item| Rng::for_item(3, item as u64).next_u64();
    for (threads, count) in [(0, 100), (1, 100), (7, 1000), (7, 3), (2, 0)] {
        let results = parallel::map(threads, count, || (), |(), item| draw(item));
        assert_eq!(results, (0..count).map(draw).collect::<Vec<_>>());
    }
}
