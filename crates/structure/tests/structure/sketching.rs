use gridwise_grid::{Rng, Wrap};
use gridwise_map::{ErrorKind, Map, Value};
use gridwise_structure::{Furnishing, Inspection, Kind, Scatter, Sketch, Span, Structure};

use crate::judge::{Graph, KINDS, sketch, terrain};

fn inspected(map: &Map) -> Structure {
    Inspection::default().run(map, &terrain(map)).unwrap()
}

fn share(graph: &Graph) -> f64 {
    graph.ground().len() as f64 / graph.0.len() as f64
}

/// Draws a default sketch, checks its promises, and plays it through.
fn finish(sketch: Sketch, seed: u64) {
    let name = format!("{} of {}, seed {seed}", sketch.kind, sketch.size);
    let map = sketch.draw(seed).expect(&name);
    let graph = Graph::of(&map, Wrap::NONE);
    assert_eq!(map.size(), sketch.size.into());
    assert!(graph.is_connected(), "{name}");
    assert!((0.2..=0.8).contains(&share(&graph)), "{name}: {}", share(&graph));
    for cell in graph.ground() {
        let (x, y) = (cell as u32 % sketch.size.width(), cell as u32 / sketch.size.width());
        assert!(x > 0 && y > 0 && x + 1 < sketch.size.width() && y + 1 < sketch.size.height());
    }
    let mut furnishing = Furnishing::default();
    furnishing.locks = if matches!(sketch.kind, Kind::Rooms | Kind::Maze) { 2 } else { 0 };
    furnishing.scatter.push(Scatter::new("coin", graph.ground().len() / 50));
    let level = furnishing.place(&map, &terrain(&map), seed).expect(&name);
    assert_eq!(level.locks.len(), furnishing.locks);
    graph.play(&level);
}

#[test]
fn a_thousand_seeds_of_each_kind_can_be_finished() {
    for kind in KINDS {
        (0..1000).for_each(|seed| finish(sketch(kind, 48, 32), seed));
    }
}

#[test]
fn so_can_sketches_of_odd_sizes() {
    let rng = &mut Rng::new(1);
    for kind in KINDS {
        for seed in 0..300 {
            let [long, short] = [9 + rng.below(24) as u32, 5 + rng.below(20) as u32];
            finish(
                if seed % 2 == 0 { sketch(kind, long, short) } else { sketch(kind, short, long) },
                seed,
            );
        }
        for (width, height) in [(300, 5), (7, 200), (257, 190)] {
            finish(sketch(kind, width, height), 1);
        }
    }
}

#[test]
fn a_seed_gives_one_sketch_and_another_seed_another() {
    for kind in KINDS {
        let [one, again, other] = [1, 1, 2].map(|seed| sketch(kind, 40, 30).draw(seed).unwrap());
        assert_eq!(one.cells(), again.cells());
        assert_ne!(one.cells(), other.cells());
    }
}

#[test]
fn rooms_have_the_numbers_that_were_asked_for() {
    for seed in 0..200 {
        let (rooms, mut sketch) = (6 + seed as u32 % 14, sketch(Kind::Rooms, 64, 44));
        let (loops, dead_ends) = (seed as u32 % (rooms / 2), seed as u32 % 5);
        (sketch.rooms, sketch.loops, sketch.dead_ends) =
            (Some(rooms), Some(loops), Some(dead_ends));
        sketch.room_size = Some(Span::new(4, 7).unwrap());
        let map = sketch.draw(seed).unwrap();
        let found = inspected(&map);
        let counts = [found.rooms.len(), found.loops, found.dead_ends.len(), found.joins.len()];
        assert_eq!(counts.map(|count| count as u32), [rooms, loops, dead_ends, rooms - 1 + loops]);
        for room in found.rooms {
            let [low, high] = room.corners.map(|cell| map.point(cell));
            let sides = [high.x - low.x + 1, high.y - low.y + 1];
            assert!(sides.iter().all(|side| (4..=7).contains(side)), "seed {seed}: {sides:?}");
            assert_eq!(room.cells as i32, sides[0] * sides[1]);
        }
        let doors =
            map.cells().iter().filter(|&&at| map.legend()[at as usize].value == Value::Char('+'));
        assert_eq!(doors.count() as u32, 2 * (rooms - 1 + loops) + dead_ends);
    }
}

#[test]
fn as_many_rooms_as_are_said_to_fit_do_fit() {
    for seed in 0..50 {
        let mut sketch = sketch(Kind::Rooms, 20 + seed as u32 % 13, 20);
        sketch.rooms = Some((sketch.size.width() + 1) / 6 * 3);
        assert_eq!(Some(inspected(&sketch.draw(seed).unwrap()).rooms.len() as u32), sketch.rooms);
    }
}

#[test]
fn mazes_have_the_numbers_that_were_asked_for() {
    for seed in 0..200 {
        let (mut sketch, loops) = (sketch(Kind::Maze, 41, 22), seed as usize % 20);
        let dead_ends = seed as usize % 41 + if loops == 0 { 2 } else { 0 };
        (sketch.loops, sketch.dead_ends) = (Some(loops as u32), Some(dead_ends as u32));
        let map = sketch.draw(seed).unwrap();
        let graph = Graph::of(&map, Wrap::NONE);
        let ways = || graph.0.iter().flatten().map(Vec::len);
        assert!(graph.is_connected());
        assert_eq!(ways().sum::<usize>() / 2 + 1 - ways().count(), loops);
        assert_eq!(ways().filter(|&ways| ways == 1).count(), dead_ends);
        assert_eq!(inspected(&map).loops, loops);
    }
}

#[test]
fn land_has_about_its_share_and_grows_coarser_with_its_scale() {
    for kind in [Kind::Caves, Kind::Islands] {
        let mut shores = Vec::new();
        for (wished, scale) in [(0.4, 6), (0.4, 12), (0.4, 24), (0.15, 12), (0.85, 12)] {
            let mut sketch = sketch(kind, 120, 90);
            (sketch.share, sketch.scale) = (Some(wished), Some(scale));
            let graph = Graph::of(&sketch.draw(3).unwrap(), Wrap::NONE);
            assert!(graph.is_connected());
            assert!(
                (share(&graph) - wished).abs() < 0.04,
                "{kind}: {} for {wished}",
                share(&graph)
            );
            shores.push(graph.0.iter().flatten().filter(|ways| ways.len() < 4).count());
        }
        assert!(shores[0] > shores[1] * 5 / 4 && shores[1] > shores[2] * 5 / 4, "{shores:?}");
    }
}

#[test]
fn thick_corridors_have_no_chokepoint() {
    for kind in [Kind::Rooms, Kind::Maze] {
        let mut sketch = sketch(kind, 81, 62);
        sketch.thickness = Some(2);
        let found = inspected(&sketch.draw(1).unwrap());
        assert_eq!((found.regions.len(), found.chokepoints.len()), (1, 0));
    }
}

#[test]
fn what_cannot_be_met_is_told_with_its_cause() {
    use ErrorKind::{Input, NoAnswer};
    let with = |kind, side, change: fn(&mut Sketch)| {
        let mut sketch = sketch(kind, side, side);
        change(&mut sketch);
        sketch
    };
    for (sketch, kind, words) in [
        (with(Kind::Rooms, 20, |it| it.rooms = Some(50)), NoAnswer, "space for 9 rooms of 3x3"),
        (with(Kind::Rooms, 20, |it| it.rooms = Some(u32::MAX)), NoAnswer, "not 4294967295"),
        (
            with(Kind::Rooms, 20, |it| it.room_size = "30:".parse().ok()),
            NoAnswer,
            "0 rooms of 30x30",
        ),
        (with(Kind::Rooms, 20, |it| it.loops = Some(9)), NoAnswer, "1 loop at most, not 9"),
        (with(Kind::Rooms, 20, |it| it.dead_ends = Some(99)), NoAnswer, "at most, not 99"),
        (with(Kind::Maze, 9, |it| it.loops = Some(10)), NoAnswer, "at most 9 loops"),
        (with(Kind::Maze, 9, |it| it.dead_ends = Some(15)), NoAnswer, "at most, not 15"),
        (with(Kind::Maze, 9, |it| it.dead_ends = Some(1)), NoAnswer, "at least 2 dead ends"),
        (with(Kind::Caves, 10, |it| it.share = Some(0.7)), NoAnswer, "at most 0.64"),
        (with(Kind::Caves, 4, |_| ()), NoAnswer, "a side needs 5 cells"),
        (with(Kind::Maze, 9, |it| it.thickness = Some(u32::MAX)), NoAnswer, "too small"),
        (with(Kind::Caves, 10, |it| it.share = Some(f64::NAN)), Input, "not NaN"),
        (with(Kind::Caves, 10, |it| it.rooms = Some(2)), Input, "leave out `rooms`"),
        (with(Kind::Rooms, 20, |it| it.rooms = Some(0)), Input, "`rooms: 1`"),
        (with(Kind::Rooms, 9000, |_| ()), Input, "past the limit"),
    ] {
        let error = sketch.draw(1).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{words}: {error}");
    }
}
