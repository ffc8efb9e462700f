//! Rules from samples and from the builder.

use gridwise_grid::{Budget, GaveUp, Grid, Hex, Rng, Square, Stagger, Topology, Wrap};
use gridwise_wfc::{Error, Generator, Rules};

use crate::support::*;

fn patterns(rules: &Rules<char>) -> Vec<String> {
    (0..rules.tile_count()).map(|tile| rules.pattern(tile).collect()).collect()
}

#[test]
fn variants_come_in_the_documented_order() {
    let rules = Rules::learn(&grid("ab/cd")).pattern(2).wrap(Wrap::NONE).build().unwrap();
    assert_eq!(patterns(&rules), ["abcd", "badc", "bdac", "dbca", "dcba", "cdab", "cadb", "acbd"]);
}

#[test]
fn several_samples_add_up() {
    let (first, second) = (grid("aa/aa"), grid("aab/aab"));
    let learner = Rules::learn(&first).sample(&second).pattern(2).symmetry(1).wrap(Wrap::NONE);
    let rules = learner.build().unwrap();
    assert_eq!(
        (patterns(&rules), rules.weights()),
        (vec!["aaaa".into(), "abab".into()], &[2.0, 1.0][..])
    );
}

#[test]
fn patterns_are_neighbours_exactly_when_they_overlap() {
    let rules = Rules::learn(&rooms()).build().unwrap();
    let patterns = patterns(&rules);
    for (tile, pattern) in patterns.iter().enumerate() {
        let below = (0..patterns.len()).filter(|&other| pattern[3..] == patterns[other][..6]);
        assert!(rules.neighbors(tile, Square::SOUTH).eq(below));
        let fits =
            |other: &str| [0, 3, 6].iter().all(|&i| pattern[i + 1..i + 3] == other[i..i + 2]);
        let beside = (0..patterns.len()).filter(|&other| fits(&patterns[other]));
        assert!(rules.neighbors(tile, Square::EAST).eq(beside));
    }
}

#[test]
fn a_gap_teaches_nothing() {
    let sample = grid("AA_BB");
    let rules = Rules::learn(&sample).pattern(1).symmetry(1).wrap(Wrap::NONE).gap('_').build();
    assert_eq!(outputs(&Generator::new(&rules.unwrap(), &square(3, 1))), ["AAA", "BBB"]);
}

#[test]
fn adjacency_is_learned_on_hexagons() {
    let (hex, sample) = (Hex::new(size(3, 3), Stagger::OddRows), grid("~~~/,,,/..."));
    let rules = Rules::builder(&hex).sample(&hex, |cell| Some(sample[cell])).build().unwrap();
    assert_eq!((rules.values(), rules.weights()), (&['~', ',', '.'][..], &[3.0; 3][..]));
    assert_obeys(&rules, &hex, sample.values());
    assert!(hex.dirs().all(|dir| rules.neighbors(0, dir).all(|tile| tile != 2)));
}

#[test]
fn paired_sockets_fit_only_each_other() {
    let builder = [('a', "plug"), ('b', "hole"), ('c', "flat")].iter().fold(
        Rules::builder(&square(1, 1)),
        |rules, &(tile, socket)| {
            rules.socket(tile, Square::EAST, socket).socket(tile, Square::WEST, socket)
        },
    );
    let rules = builder.socket_pair("plug", "hole").build().unwrap();
    assert_eq!(outputs(&Generator::new(&rules, &square(2, 1))), ["ab", "ba", "cc"]);
}

#[test]
fn dead_ends_are_found_through_other_dead_ends() {
    let rules = Rules::builder(&square(1, 1)).neighbors('.', ['.']);
    let rules = [Square::NORTH, Square::SOUTH, Square::WEST]
        .iter()
        .fold(rules, |rules, &dir| rules.pair('a', dir, '.').pair('b', dir, '.'));
    let rules = rules.pair('a', Square::EAST, 'b').build().unwrap();
    assert_eq!(rules.dead_ends(), [(1, Square::EAST), (2, Square::EAST)]);
    assert_eq!(pipes().dead_ends(), []);
}

#[test]
fn bad_samples_and_options_are_errors() {
    let sample = grid("ab/cd");
    let learner = || Rules::learn(&sample);
    assert_eq!(learner().wrap(Wrap::NONE).build().unwrap_err(), Error::NoPatterns { pattern: 3 });
    assert_eq!(
        learner().symmetry(9).build().unwrap_err().to_string(),
        "symmetry must be 1 to 8, not 9"
    );
    assert!(learner().pattern(0).build().is_err());
    let rules = learner().build().unwrap();
    assert_eq!(rules.generate(size(2, 9), 0), Err(Error::OutputTooSmall { pattern: 3 }));
    assert_eq!(Rules::<u8>::builder(&square(1, 1)).build().unwrap_err(), Error::NoTiles);

    let mut rng = Rng::new(1);
    let photo = Grid::from_fn(size(200, 200), |_| rng.below(5000));
    assert!(matches!(
        Rules::learn(&photo).build(),
        Err(Error::TooManyPatterns { values: 4900.., .. })
    ));
}

#[test]
fn learning_gives_up_at_its_budget() {
    let sample = rooms();
    for pattern in [1, 3] {
        let needed = (sample.size().area() * pattern * pattern * 8) as u64;
        let learner = Rules::learn(&sample).pattern(pattern);
        let within = |work| learner.clone().budget(Budget::new().work(work)).build().err();
        assert_eq!(within(needed - 1), Some(Error::GaveUp(GaveUp::Work)));
        assert_eq!(within(needed), None);
    }
}
