//! The diagnosis of impossible positions, against brute force.

use gridwise_battleship::{
    Answer, Change, Diagnosis, Error, Mark, Position, Solver, Square, Touching,
};
use gridwise_grid::{Budget, GaveUp, Rng};

use crate::brute_force::{Case, Layout};
use crate::{board, rules};

#[test]
fn mends_work_and_single_ones_are_all_listed() {
    let mut sizes = [0; 4];
    for seed in 0..1200 {
        let rng = &mut Rng::new(seed);
        let (mut case, layouts) = Case::random(rng);
        let typos = 1 + seed as usize % 3;
        (0..typos).for_each(|_| _ = case.mistype(rng));
        let mends = match Solver::new().diagnose(&case.position()).unwrap() {
            Diagnosis::WrongMarks { mends, .. } => mends,
            Diagnosis::FleetDoesNotFit if layouts.is_empty() => continue,
            Diagnosis::Possible if is_possible(&case, &layouts) => continue,
            wrong => panic!("seed {seed}: {wrong:?}"),
        };
        let size = mends[0].len();
        assert!(size <= typos && mends.iter().all(|mend| mend.len() == size), "seed {seed}");
        for mend in &mends {
            assert!(is_possible(&changed(&case, mend), &layouts), "seed {seed}: {mend:?}");
        }
        let mut singles: Vec<Square> =
            mends.iter().filter(|_| size == 1).map(|mend| mend[0].square()).collect();
        singles.sort();
        let can_mend = |&square: &Square| {
            changes(&case, square).any(|change| is_possible(&changed(&case, &[change]), &layouts))
        };
        assert_eq!(
            singles,
            case.rules.squares().filter(can_mend).collect::<Vec<_>>(),
            "seed {seed}: {case:?}"
        );
        sizes[size] += 1;
    }
    assert!(sizes[1] > 100 && sizes[2] > 20 && sizes[3] > 0, "{sizes:?}");
}

#[test]
fn a_fleet_that_cannot_fit_is_not_blamed_on_the_marks() {
    for (width, height, touching) in
        [(4, 4, Touching::Allowed), (6, 5, Touching::None), (5, 5, Touching::Corners)]
    {
        let position = Position::new(rules(width, height, &[5, 4, 3, 3, 2], touching));
        assert_eq!(Solver::new().diagnose(&position), Ok(Diagnosis::FleetDoesNotFit));
    }
}

#[test]
fn a_diagnosis_gives_up_at_its_budget() {
    let position = board("+-+-+/-----/+-+-+/-----/+-+-+", &[3, 2], Touching::Allowed);
    let solver = Solver::new().budget(Budget::new().work(10_000));
    assert_eq!(solver.diagnose(&position), Err(Error::GaveUp(GaveUp::Work)));
}

fn is_possible(case: &Case, layouts: &[Layout]) -> bool {
    layouts.iter().any(|layout| case.fits(layout))
}

/// Every change to a square. An answer without a length fits wherever one with a length does.
fn changes(case: &Case, square: Square) -> impl Iterator<Item = Change> {
    let is_shot = case.shots.iter().any(|shot| shot.square == square);
    let answers =
        [Answer::Miss, Answer::Hit(None), Answer::Sunk(None)].into_iter().filter(move |_| is_shot);
    let marks =
        [Mark::Unknown, Mark::Miss, Mark::Hit, Mark::Sunk].into_iter().filter(move |_| !is_shot);
    answers
        .map(move |to| Change::Answer { square, turn: 0, from: to, to })
        .chain(marks.map(move |to| Change::Mark { square, from: to, to }))
}

fn changed(case: &Case, changes: &[Change]) -> Case {
    let mut case = case.clone();
    for &change in changes {
        match change {
            Change::Mark { square, to, .. } => case.board[square.point()] = to,
            Change::Answer { square, to, .. } => {
                case.shots.iter_mut().find(|shot| shot.square == square).unwrap().answer = to;
            }
        }
    }
    case
}
