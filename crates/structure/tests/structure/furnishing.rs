use gridwise_grid::{Cell, Rng, Size, Wrap};
use gridwise_map::{ErrorKind, Map, Result};
use gridwise_structure::{Furnished, Furnishing, Inspection, Kind, Scatter, Span};

use crate::judge::{Graph, KINDS, drawn, sketch, speckled, terrain};

fn furnished(map: &Map, seed: u64, change: impl FnOnce(&mut Furnishing)) -> Result<Furnished> {
    let mut furnishing = Furnishing::default();
    change(&mut furnishing);
    let level = furnishing.place(map, &terrain(map), seed)?;
    Graph::of(map, furnishing.wrap).play(&level);
    Ok(level)
}

/// The most locks between any two cells of the largest region, by trying them all.
fn most_locks(graph: &Graph) -> usize {
    let reached = |from: usize, shut: &[usize]| -> Vec<usize> {
        let steps = graph.steps(from, shut);
        (0..steps.len()).filter(|&cell| steps[cell].is_some()).collect()
    };
    let regions = graph.ground().into_iter().rev().map(|cell| reached(cell, &[]));
    let (region, mut most) = (regions.max_by_key(Vec::len).unwrap(), 0);
    for &start in &region {
        let doors = region.iter().filter(|&&door| door != start);
        let mut doors: Vec<_> = doors.map(|&door| (door, reached(start, &[door]))).collect();
        doors.sort_by_key(|(_, before)| before.len());
        for exit in &region {
            let mut locks = 0;
            for (_, before) in
                doors.iter().filter(|(door, before)| door != exit && !before.contains(exit))
            {
                locks += usize::from(before.len() >= 2 * locks + 2);
            }
            most = most.max(locks);
        }
    }
    most
}

#[test]
fn locks_are_refused_only_where_there_is_no_place_for_them() {
    let rng = &mut Rng::new(1);
    for round in 0..600 {
        let size = Size::new(4 + rng.below(5) as u32, 3 + rng.below(4) as u32).unwrap();
        let layout = if round % 4 == 0 { "hex" } else { "square" }.parse().unwrap();
        let map = speckled(size, 0.15 + 0.3 * rng.unit(), rng).with_layout(layout);
        let graph = Graph::of(&map, Wrap::NONE);
        if graph.0.iter().flatten().all(Vec::is_empty) {
            continue;
        }
        let most = most_locks(&graph);
        for locks in 0..=most {
            let level = furnished(&map, round, |it| it.locks = locks);
            assert_eq!(
                level.unwrap_or_else(|error| panic!("round {round}: {error}")).locks.len(),
                locks
            );
        }
        let error = furnished(&map, round, |it| it.locks = most + 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoAnswer);
        assert!(error.to_string().contains(&format!("a place for {most} lock")), "{error}");
    }
}

#[test]
fn a_start_is_found_whenever_one_has_the_locks_and_the_distance() {
    let rng = &mut Rng::new(2);
    for round in 0..400 {
        let map = speckled(Size::new(9, 6).unwrap(), 0.2 + 0.2 * rng.unit(), rng);
        let graph = Graph::of(&map, Wrap::NONE);
        let reached = |&cell: &usize| graph.steps(cell, &[]).iter().flatten().count();
        let inside = graph.ground().into_iter().rev().max_by_key(reached).unwrap();
        let steps = graph.steps(inside, &[]);
        let region: Vec<_> = (0..54).filter(|&cell| steps[cell].is_some()).map(Cell::new).collect();
        let (locks, distance) = (rng.index(6), rng.below(18) as u32);
        let exit = rng.choose(&region).copied().filter(|_| round % 3 == 0);
        let from = |start| {
            furnished(&map, round, |it| {
                (it.start, it.exit, it.locks, it.distance) = (start, exit, locks, distance);
            })
        };
        let is_possible = region.iter().any(|&start| from(Some(start)).is_ok());
        let kind = from(None).err().map(|error| error.kind());
        assert_eq!(kind, (!is_possible).then_some(ErrorKind::NoAnswer), "round {round}");
    }
}

#[test]
fn a_large_map_tells_just_how_many_locks_it_has_a_place_for() {
    // From the corridor, keys have no space. From the hall, its mouth and all of it but the end are doors.
    let mut rows = vec![format!("{}{}", ".".repeat(90), "#".repeat(30)); 60];
    rows[30] = ".".repeat(120);
    let map = drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    furnished(&map, 1, |it| it.locks = 30).unwrap();
    let error = furnished(&map, 1, |it| it.locks = 31).unwrap_err();
    assert!(error.to_string().contains("a place for 30 locks"), "{error}");
}

#[test]
fn wide_doors_bar_thick_corridors() {
    for (seed, kind) in (0..60).zip([Kind::Rooms, Kind::Maze].into_iter().cycle()) {
        let (mut sketch, width) = (sketch(kind, 75, 54), 2 + seed as u32 % 3 / 2);
        sketch.thickness = Some(width);
        let map = sketch.draw(seed).unwrap();
        let level = furnished(&map, seed, |it| (it.locks, it.door_width) = (2, Some(width)));
        assert_eq!(level.unwrap().things.len() as u32, 4 + 2 * width);
        let error = furnished(&map, seed, |it| (it.locks, it.door_width) = (1, Some(width - 1)));
        assert!(error.unwrap_err().to_string().contains("`door_width`"));
    }
    // Whatever the ground, a door that is placed cannot be walked round.
    let (rng, mut wide) = (&mut Rng::new(3), 0);
    for round in 0..600 {
        let map = speckled(Size::new(16, 4 + round as u32 % 3).unwrap(), 0.15, rng);
        let wrap = if round % 5 == 0 { Wrap::Y } else { Wrap::NONE };
        let wished = |it: &mut Furnishing| (it.locks, it.door_width, it.wrap) = (2, Some(5), wrap);
        wide += usize::from(furnished(&map, round, wished).is_ok_and(|it| it.things.len() > 6));
    }
    assert!(wide > 100, "{wide}");
}

#[test]
fn each_key_of_a_sketch_lies_behind_the_door_before_and_doors_stand_in_doorways() {
    for seed in 0..100 {
        let map = sketch(Kind::Rooms, 60, 36).draw(seed).unwrap();
        let level = furnished(&map, seed, |it| it.locks = 2).unwrap();
        let [first, second] = level.locks[..] else { panic!() };
        let steps = Graph::of(&map, Wrap::NONE).steps(level.start.index(), &[first.door.index()]);
        assert!(steps[second.key.index()].is_none(), "seed {seed}");
        assert!(
            [first, second].iter().all(|lock| map.entry(lock.door).is_named("+")),
            "seed {seed}"
        );
    }
}

#[test]
fn a_maze_takes_more_locks_than_there_are_letters() {
    let map = sketch(Kind::Maze, 61, 41).draw(1).unwrap();
    let level = furnished(&map, 1, |it| it.locks = 60).unwrap();
    assert_eq!(level.map.marked("door60").unwrap(), level.locks[59].door);
}

#[test]
fn any_distance_up_to_the_longest_is_met() {
    for (seed, kind) in (0..40).zip(KINDS.into_iter().cycle()) {
        let map = sketch(kind, 40, 30).draw(seed).unwrap();
        let longest =
            Inspection::default().run(&map, &terrain(&map)).unwrap().farthest.unwrap().steps;
        assert!(2 * furnished(&map, seed, |_| ()).unwrap().distance >= longest);
        assert_eq!(furnished(&map, seed, |it| it.distance = longest).unwrap().distance, longest);
        let error = furnished(&map, seed, |it| it.distance = longest + 1).unwrap_err();
        assert!(error.to_string().contains(&format!("{longest} steps apart at most")), "{error}");
    }
}

#[test]
fn things_keep_their_spacing_their_distance_and_their_dead_ends() {
    for (seed, kind) in (0..40).zip(KINDS.into_iter().cycle()) {
        let map = sketch(kind, 60, 36).draw(seed).unwrap();
        let (mut orcs, mut chests) = (Scatter::new("orc", 9), Scatter::new("chest", 0));
        (orcs.spacing, orcs.from_start) = (6, Span::new(10, 150).unwrap());
        chests.in_dead_ends = true;
        chests.count = if matches!(kind, Kind::Rooms | Kind::Maze) { 3 } else { 0 };
        let level = furnished(&map, seed, |it| it.scatter = vec![orcs, chests.clone()]).unwrap();

        let (graph, found) =
            (Graph::of(&map, Wrap::NONE), Inspection::default().run(&map, &terrain(&map)).unwrap());
        let named = |name: &str| -> Vec<Cell> {
            level.things.iter().filter(|thing| thing.name == name).map(|thing| thing.cell).collect()
        };
        assert_eq!([named("orc").len(), named("chest").len()], [9, chests.count]);
        for orc in named("orc") {
            let steps = graph.steps(orc.index(), &[]);
            assert!((10..=150).contains(&steps[level.start.index()].unwrap()));
            assert!(
                named("orc").iter().all(|other| *other == orc || steps[other.index()] >= Some(6))
            );
        }
        for chest in named("chest") {
            let is_leaf = found.room_of(chest).is_some_and(|room| found.rooms[room].joins == 1);
            assert!(is_leaf || graph.0[chest.index()].as_ref().unwrap().len() == 1);
        }
    }
}

#[test]
fn a_corridor_is_packed_as_closely_as_it_can_be() {
    let (map, mut torches) = (drawn(&["S..........E"]), Scatter::new("torch", 4));
    torches.spacing = 3;
    furnished(&map, 1, |it| it.scatter.push(torches.clone())).unwrap();
    torches.count = 5;
    let error = furnished(&map, 1, |it| it.scatter.push(torches)).unwrap_err();
    assert!(error.to_string().contains("places for 4 of `torch` 3 steps apart, not 5"), "{error}");
}

#[test]
fn a_map_keeps_its_own_marks_and_is_never_dug() {
    let map = drawn(&["S..#.a.", "...A..E", "...#..."]);
    let level =
        furnished(&map, 1, |it| (it.locks, it.scatter) = (1, vec![Scatter::new("axe", 12)]))
            .unwrap();
    assert_eq!([level.start, level.exit].map(|cell| map.name(cell)), ["0,0", "6,1"]);
    for cell in (0..21).map(Cell::new).filter(|&cell| !map.entry(cell).is_named(".")) {
        assert_eq!(level.map.entry(cell).value, map.entry(cell).value);
    }
    let marks: Vec<char> = level.things.iter().map(|thing| thing.mark).take(3).collect();
    assert_eq!(marks, ['b', 'B', 'x']);
}

#[test]
fn edges_that_meet_take_a_place_for_a_lock_away() {
    let map = drawn(&["...#...", ".......", "...#..."]);
    furnished(&map, 1, |it| it.locks = 1).unwrap();
    furnished(&map, 1, |it| (it.locks, it.wrap) = (1, Wrap::X)).unwrap_err();
}

#[test]
fn what_cannot_be_met_is_told_with_its_cause() {
    use ErrorKind::{Input, NoAnswer};
    type Change = fn(&mut Furnishing);
    let cases: [(&str, Change, ErrorKind, &str); 9] = [
        ("####", |_| (), NoAnswer, "no two free cells"),
        (".#.#", |_| (), NoAnswer, "no two free cells"),
        ("S.#E", |_| (), NoAnswer, "no way leads from the start at 0,0 to the exit at 3,0"),
        ("....", |it| it.locks = usize::MAX, NoAnswer, "a place for 1 lock,"),
        ("....", |it| it.scatter.push(Scatter::new("o", 3)), NoAnswer, "places for 2 of `o`"),
        (".#..", |it| it.start = Some(Cell::new(1)), Input, "1,0, which is a wall"),
        ("S...", |it| it.start = Some(Cell::new(1)), Input, "its start at 0,0 already"),
        ("S...", |it| it.exit = Some(Cell::new(0)), Input, "both be at 0,0"),
        ("....", |it| it.scatter.push(Scatter::new("#", 1)), Input, "stands for terrain"),
    ];
    for (row, change, kind, words) in cases {
        let error = furnished(&drawn(&[row]), 1, change).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{words}: {error}");
    }
}
