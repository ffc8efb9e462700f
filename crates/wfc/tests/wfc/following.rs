//! Costs, against trying every map; and guides, against their samples.

use gridwise_grid::{Budget, Cancel, Cell, GaveUp, Point, Regions, Rng, Square, Topology, Wrap};
use gridwise_wfc::guide::{Demands, Field, Flip, Network, Texture, heights};
use gridwise_wfc::{Costs, Generator, Outcome, Rules};

use crate::support::{free, pipes, rooms, size, solve, square};

fn random_rows(cells: usize, values: usize, rng: &mut Rng) -> Vec<Vec<f32>> {
    (0..cells).map(|_| (0..values).map(|_| rng.below(9) as f32 / 4.0).collect()).collect()
}

fn own_rows(rows: &[Vec<f32>]) -> Costs {
    Costs::new(rows.to_vec(), (0..rows.len() as u32).collect())
}

/// Heights from 0 to 2, of which neighbours differ by at most 1.
fn slopes(topology: &Square) -> Rules<usize> {
    Rules::builder(topology)
        .neighbors(0, [0, 1])
        .neighbors(1, [1, 2])
        .neighbors(2, [2])
        .build()
        .unwrap()
}

#[test]
fn small_maps_are_nearly_always_the_cheapest() {
    let board = square(3, 3);
    let is_legal = |map: &[usize]| {
        board.cells().all(|cell| {
            board.neighbors(cell).all(|(_, to)| map[cell.index()].abs_diff(map[to.index()]) < 2)
        })
    };
    let all = (0..3_usize.pow(9)).map(|code| (0..9).map(|at| code / 3_usize.pow(at) % 3).collect());
    let legal: Vec<Vec<usize>> = all.filter(|map: &Vec<usize>| is_legal(map)).collect();
    let mut cheapest = 0;
    for seed in 0..100 {
        let rows = random_rows(9, 3, &mut Rng::new(seed));
        let cost =
            |map: &Vec<usize>| map.iter().zip(&rows).map(|(&value, row)| row[value]).sum::<f32>();
        let map = solve(
            &Generator::new(&slopes(&board), &board).seed(seed).follow(own_rows(&rows).sweeps(20)),
        );
        assert!(is_legal(&map));
        cheapest += usize::from(cost(&map) == legal.iter().map(cost).fold(f32::MAX, f32::min));
    }
    assert!(cheapest >= 90, "{cheapest}");
}

#[test]
fn a_legal_wish_is_granted_exactly() {
    let board = square(24, 24);
    let patterns = Rules::learn(&rooms()).build().unwrap();
    let wished = solve(&Generator::new(&patterns, &board).seed(1));
    let rows: Vec<Vec<f32>> = wished
        .iter()
        .map(|wish| patterns.values().iter().map(|it| f32::from(it != wish)).collect())
        .collect();
    assert_eq!(solve(&Generator::new(&patterns, &board).seed(2).follow(own_rows(&rows))), wished);
}

#[test]
fn wishes_that_no_map_meets_never_make_it_fail() {
    let (board, rules) = (square(20, 20).wrapped(Wrap::XY), pipes());
    for seed in 0..5 {
        let rows = random_rows(400, rules.values().len(), &mut Rng::new(seed));
        let map = solve(&Generator::new(&rules, &board).seed(seed).follow(own_rows(&rows)));
        for cell in board.cells() {
            for (dir, to) in board.neighbors(cell) {
                assert_eq!(
                    map[cell.index()] >> dir.index() & 1,
                    map[to.index()] >> board.opposite(dir).index() & 1
                );
            }
        }
    }
}

#[test]
fn controls_outrank_costs() {
    let board = square(14, 14);
    for seed in 0..40 {
        let rows = random_rows(196, 3, &mut Rng::new(seed));
        let generator =
            Generator::new(&free(&board, "#.$"), &board).seed(seed).pin(Cell::new(30), '.');
        let map =
            solve(&generator.connect(['.']).count(['$'], 5..=9).follow(own_rows(&rows).sweeps(4)));
        assert_eq!(map[30], '.');
        assert!((5..=9).contains(&map.iter().filter(|&&value| value == '$').count()));
        assert_eq!(Regions::new(&board, |cell| map[cell.index()] == '.').count(), 1, "seed {seed}");
    }
}

#[test]
fn a_start_is_only_improved_and_a_bad_one_ignored() {
    let board = square(4, 1);
    let costs = Costs::new(vec![vec![0.0; 3], vec![1.0, 1.0, 0.0]], vec![0, 0, 0, 1]);
    let from = |start: [usize; 4], sweeps| {
        solve(
            &Generator::new(&slopes(&board), &board)
                .follow(costs.clone().improving(start.into()).sweeps(sweeps)),
        )
    };
    assert_eq!(from([1, 0, 0, 0], 0), [1, 0, 0, 0]);
    assert_eq!(from([1, 0, 0, 0], 9)[3], 2);
    assert_eq!(from([0, 2, 0, 0], 0)[3], 2);
}

#[test]
fn costs_of_the_wrong_shape_are_refused() {
    let board = square(2, 1);
    let refusal = |costs| {
        Generator::new(&slopes(&board), &board).follow(costs).check().unwrap_err().to_string()
    };
    assert!(refusal(Costs::new(vec![vec![0.0; 2]], vec![0, 0])).contains("each of the 3 values"));
    assert!(refusal(Costs::new(vec![vec![0.0, f32::NAN, 0.0]], vec![0, 0])).contains("0 or more"));
    assert!(refusal(Costs::new(vec![vec![0.0; 3]], vec![0, 1])).contains("each of the 2 cells"));
}

/// Round lakes of one size, on about a fifth of the land.
fn lakes() -> Texture {
    let mut field = Field::new(size(36, 36), 2);
    let middles = [(7, 8), (24, 6), (16, 20), (29, 25), (6, 29)];
    for point in field.size().points() {
        let is_wet = middles.iter().any(|(x, y)| (point.x - x).pow(2) + (point.y - y).pow(2) <= 17);
        field.at_mut(point)[usize::from(is_wet)] = 1.0;
    }
    Texture::new(vec![field], 2).unwrap().flips(Flip::all())
}

fn wet_pieces(demands: &Demands) -> (Field, Vec<usize>) {
    let field = lakes().grow(demands, &mut Rng::new(3), &mut Budget::new().meter()).unwrap();
    let (kinds, lattice) = (field.leaders(2), Square::four(demands.size).wrapped(demands.wrap));
    (field, Regions::new(&lattice, |cell| kinds[cell] == 1).sizes().to_vec())
}

#[test]
fn a_guide_keeps_its_samples_share_and_scale() {
    let (_, pieces) = wet_pieces(&Demands::new(size(90, 60)));
    let wet: usize = pieces.iter().sum();
    assert!((wet as f32 / 5400.0 - lakes().shares()[1]).abs() < 0.04, "{wet}");
    // A lake of the sample has 57 cells.
    assert!((35..100).contains(&(wet / pieces.len())), "{pieces:?}");
    assert!(pieces.iter().all(|&piece| piece > 20), "it has no puddles: {pieces:?}");
}

#[test]
fn a_ruled_guide_has_about_as_few_corners_as_its_sample() {
    let mut yards = Field::new(size(36, 36), 2);
    for at in yards.size().points() {
        let is_paved = [(4, 3, 15, 12), (21, 6, 31, 19), (7, 22, 24, 30)].iter().any(
            |&(x, y, right, bottom)| (x..right).contains(&at.x) && (y..bottom).contains(&at.y),
        );
        yards.at_mut(at)[usize::from(is_paved)] = 1.0;
    }
    let corners = |field: &Field| {
        let kinds = field.leaders(2);
        let block =
            |at: Point| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| kinds[at + step.into()]);
        size(35, 35).points().filter(|&at| block(at).iter().sum::<u8>() % 2 == 1).count()
    };
    assert_eq!(corners(&yards), 12);
    let texture = Texture::new(vec![yards], 2).unwrap().flips(Flip::all()).ruled();
    for seed in 0..4 {
        let (demands, mut meter) = (Demands::new(size(36, 36)), Budget::new().meter());
        let found = corners(&texture.grow(&demands, &mut Rng::new(seed), &mut meter).unwrap());
        assert!((4..=26).contains(&found), "{found} with seed {seed}");
    }
}

#[test]
fn a_guide_meets_its_demands() {
    let mut demands = Demands::new(size(60, 60));
    let mut ceiling = Field::new(demands.size, 2);
    demands
        .size
        .points()
        .for_each(|at| ceiling.at_mut(at).copy_from_slice(&[1.0, f32::from(at.x >= 10)]));
    (demands.ceiling, demands.shares) = (Some(ceiling), Some(vec![0.6, 0.4]));
    demands.networks.push(Network { kinds: vec![1], width: 2.0 });
    let (field, pieces) = wet_pieces(&demands);
    assert!(matches!(pieces[..], [1200..=1700]), "{pieces:?}");
    assert!((0..60).all(|y| field.at(Point::new(9, y))[1] == 0.0));
}

#[test]
fn guides_and_their_solving_can_be_cancelled() {
    let token = Cancel::new();
    token.cancel();
    let (budget, board) = (Budget::new().cancel(&token), square(9, 9));
    let grown = lakes().grow(&Demands::new(size(40, 40)), &mut Rng::new(0), &mut budget.meter());
    assert_eq!(grown.unwrap_err(), GaveUp::Cancelled);
    let costs = own_rows(&random_rows(81, 3, &mut Rng::new(0)));
    let outcome =
        Generator::new(&slopes(&board), &board).follow(costs).budget(budget).run().unwrap();
    assert!(matches!(outcome, Outcome::GaveUp(GaveUp::Cancelled)));
}

#[test]
fn heights_are_even_and_smooth_across_a_wrapped_edge() {
    let heights = heights(size(64, 64), Wrap::XY, 20.0, &mut Rng::new(1));
    assert_eq!(heights.values().iter().filter(|&&height| height < 0.25).count(), 1024);
    let step = |from: i32, to: i32| {
        (0..64)
            .map(|y| (heights[Point::new(from, y)] - heights[Point::new(to, y)]).abs())
            .sum::<f32>()
            / 64.0
    };
    // Unrelated heights would differ by a third.
    assert!(step(63, 0) < 0.12 && step(30, 31) < 0.12);
}
