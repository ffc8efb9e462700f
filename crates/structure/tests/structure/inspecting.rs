use gridwise_grid::{Budget, Cell, Regions, Rng, Size, Size3, Square, Topology, Wrap};
use gridwise_map::{Entry, ErrorKind, Layout, Map, Value};
use gridwise_structure::{Inspection, Kind, Structure};

use crate::judge::{Graph, KINDS, drawn, sketch, speckled, terrain};

fn inspected(map: &Map, wrap: Wrap, pillar: u32) -> Structure {
    let mut inspection = Inspection::default();
    (inspection.wrap, inspection.pillar) = (wrap, pillar);
    inspection.run(map, &terrain(map)).unwrap()
}

/// The same map, in which some cells are closed on some sides.
fn with_thin_walls(map: Map, rng: &mut Rng) -> Map {
    let (mut legend, mut cells) = (map.legend().to_vec(), map.cells().to_vec());
    let lattice = map.topology(Wrap::NONE, false).unwrap();
    for cell in
        cells.iter_mut().filter(|cell| map.legend()[**cell as usize].value != Value::Char('#'))
    {
        let open_sides = lattice.dirs().filter(|_| rng.chance(0.85)).collect();
        *cell = legend.len() as u32;
        legend.push(Entry { open_sides, ..Entry::new(Value::Char('.')) });
    }
    Map::new(map.size(), cells, legend).unwrap().with_layout(map.layout())
}

#[test]
fn it_agrees_with_a_search_from_every_cell_on_every_lattice() {
    let rng = &mut Rng::new(1);
    for round in 0..600 {
        let layout: Layout =
            ["square", "hex", "hex-even-columns", "diamond", "square"][round % 5].parse().unwrap();
        let [width, height] = [(); 2].map(|()| 4 + 2 * rng.below(4) as u32);
        // A wide map is stored in strips.
        let (width, height) = if round % 41 == 0 {
            (width + 2 * round as u32 % 64 + 254, 4)
        } else {
            (width, height)
        };
        let size = Size3::new(width, height, if round % 5 == 4 { 3 } else { 1 }).unwrap();
        let mut map = speckled(size, if width > 99 { 0.35 } else { 0.1 + 0.5 * rng.unit() }, rng)
            .with_layout(layout);
        if round % 3 == 0 {
            map = with_thin_walls(map, rng);
        }
        let wrap = if round % 7 == 0 { Wrap::XY } else { Wrap::NONE };
        let (graph, found) = (Graph::of(&map, wrap), inspected(&map, wrap, 4));

        let cells = |test: &dyn Fn(usize, &[usize]) -> bool| -> Vec<Cell> {
            let ground = graph.ground().into_iter();
            ground
                .filter(|&cell| test(cell, graph.0[cell].as_ref().unwrap()))
                .map(Cell::new)
                .collect()
        };
        let splits = |cell: usize, ways: &[usize]| {
            ways.first().is_some_and(|&first| {
                let steps = graph.steps(first, &[cell]);
                ways.iter().any(|&other| steps[other].is_none())
            })
        };
        assert_eq!(found.chokepoints, cells(&splits), "round {round}");
        assert_eq!(found.dead_ends, cells(&|_, ways| ways.len() == 1));
        assert_eq!(found.regions.iter().sum::<usize>(), graph.ground().len());

        let reach = |from: usize| graph.steps(from, &[]).into_iter().flatten().max().unwrap();
        let (longest, pair) =
            (graph.ground().into_iter().map(reach).max(), found.farthest.unwrap());
        assert!(pair.is_exact);
        assert_eq!(Some(pair.steps), longest, "round {round}");
        assert_eq!(graph.steps(pair.ends[0].index(), &[])[pair.ends[1].index()], longest);
        assert_eq!(found.route.len() as u32, pair.steps + 1);
        for (index, room) in found.rooms.iter().enumerate() {
            assert_eq!(found.room_of(room.center), Some(index));
            assert_eq!(
                cells(&|cell, _| found.room_of(Cell::new(cell)) == Some(index)).len(),
                room.cells
            );
        }
    }
}

#[test]
fn the_farthest_cells_of_sketches_are_exact() {
    for (seed, kind) in (0..8).zip(KINDS.into_iter().cycle()) {
        let map = sketch(kind, 40, 30).draw(seed).unwrap();
        let graph = Graph::of(&map, Wrap::NONE);
        let reach = |from: usize| graph.steps(from, &[]).into_iter().flatten().max().unwrap();
        let longest = graph.ground().into_iter().map(reach).max();
        assert_eq!(inspected(&map, Wrap::NONE, 4).farthest.map(|pair| pair.steps), longest);
    }
}

#[test]
fn without_pillars_each_obstacle_that_is_off_the_border_is_a_loop() {
    let rng = &mut Rng::new(2);
    for round in 0..400 {
        let (size, layout) = (Size::new(14, 11).unwrap(), ["square", "hex"][round % 2]);
        let map = speckled(size, 0.5 * rng.unit(), rng).with_layout(layout.parse().unwrap());
        let lattice = map.topology(Wrap::NONE, true).unwrap();
        let walls = Regions::new(&lattice, |cell| map.entry(cell).value == Value::Char('#'));
        let mut is_enclosed = vec![true; walls.count()];
        for cell in
            lattice.cells().filter(|&cell| lattice.neighbors(cell).count() < lattice.dir_count())
        {
            walls.of(cell).inspect(|&wall| is_enclosed[wall] = false);
        }
        let enclosed = is_enclosed.into_iter().filter(|&is| is).count();
        assert_eq!(inspected(&map, Wrap::NONE, 0).loops, enclosed, "round {round}");
    }
}

#[test]
fn layers_have_loops_round_what_spans_them_and_none_round_what_floats() {
    let stacked = |middles: [char; 3]| {
        let symbols = middles
            .into_iter()
            .flat_map(|middle| "....".chars().chain([middle]).chain("....".chars()));
        let entry = |&symbol: &char| Entry::new(Value::Char(symbol));
        let map = Map::from_values(Size3::new(3, 3, 3).unwrap(), symbols, entry).unwrap();
        inspected(&map, Wrap::NONE, 0).loops
    };
    assert_eq!([['#'; 3], ['.', '#', '.'], ['#', '#', '.'], ['.'; 3]].map(stacked), [1, 0, 0, 0]);
}

#[test]
fn a_drawn_map_has_the_rooms_that_a_person_sees() {
    let map = drawn(&[
        "###########################",
        "#.....###.......#.......###",
        "#.....###.......#.......###",
        "#..#....................###",
        "#.....###...............###",
        "#.....###...............###",
        "###.#####.......#.......###",
        "###.#####.......#.........#",
        "###.########.############.#",
        "##...#######.############.#",
        "##...........##############",
        "##...######################",
        "###########################",
    ]);
    let found = inspected(&map, Wrap::NONE, 4);
    let names =
        |cells: &[Cell]| cells.iter().map(|&cell| map.name(cell)).collect::<Vec<_>>().join(" ");
    let boxes: Vec<_> = found.rooms.iter().map(|room| names(&room.corners[..1])).collect();
    assert_eq!((boxes.len(), &*boxes[0], &*boxes[1], &*boxes[3]), (4, "1,1", "9,1", "2,9"));
    let joins: Vec<_> = found.joins.iter().map(|join| (&join.rooms[..], join.cells)).collect();
    assert_eq!(joins, [(&[0, 1][..], 3), (&[0, 3], 3), (&[1, 2], 0), (&[1, 3], 10)]);
    assert_eq!((found.loops, inspected(&map, Wrap::NONE, 0).loops), (1, 2));
    assert_eq!(names(&found.dead_ends), "25,9");
    assert_eq!(names(&found.chokepoints), "23,7 24,7 25,7 25,8");
}

#[test]
fn a_wide_map_has_its_rooms_in_reading_order() {
    let mut sketch = sketch(Kind::Rooms, 330, 40);
    (sketch.rooms, sketch.loops) = (Some(60), Some(7));
    let map = sketch.draw(1).unwrap();
    let found = inspected(&map, Wrap::NONE, 4);
    assert_eq!((found.rooms.len(), found.loops, found.joins.len()), (60, 7, 66));
    assert!(found.rooms.is_sorted_by_key(|room| room.corners[0]));
    assert!(found.joins.iter().all(|join| !map.entry(join.at).is_named("#")));
}

#[test]
fn a_thin_wall_parts_two_rooms() {
    let ground = Entry::new(Value::Char('.'));
    let open_sides = [Square::NORTH, Square::SOUTH, Square::WEST].into_iter().collect();
    let size = Size::new(10, 5).unwrap();
    let cells = size.points().map(|at| u32::from(at.x == 4 && at.y != 2)).collect();
    let map = Map::new(size, cells, vec![ground.clone(), Entry { open_sides, ..ground }]).unwrap();
    let found = inspected(&map, Wrap::NONE, 4);
    assert_eq!(found.rooms.iter().map(|room| room.cells).collect::<Vec<_>>(), [25, 25]);
    assert_eq!((found.joins.len(), found.chokepoints.len(), found.loops), (1, 2, 0));
}

#[test]
fn maps_of_nothing_and_of_everything() {
    assert!(inspected(&drawn(&["##", "##"]), Wrap::NONE, 4).farthest.is_none());
    assert_eq!(inspected(&drawn(&["."]), Wrap::XY, 4).farthest.unwrap().steps, 0);
    for wrap in [Wrap::NONE, Wrap::XY] {
        assert_eq!(inspected(&drawn(&["......"; 6]), wrap, 4).rooms[0].cells, 36);
    }
    let map = drawn(&["...."]);
    let stopped = Inspection::default().run_within(&map, &terrain(&map), &Budget::new().work(1));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::GaveUp);
}
