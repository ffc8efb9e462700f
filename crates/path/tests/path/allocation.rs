//! Once warm, queries and wall edits leave the allocator alone.

use gridwise_grid::{Cell, Hex, Rng, Size, Square, Stagger, Topology};
use gridwise_path::{Field, FieldQuery, PathMap, Query, Search, Searcher, Unit};

fn maps() -> Vec<PathMap> {
    let (size, mut rng) = (Size::new(40, 40).unwrap(), Rng::new(5));
    let mut costs =
        |kinds: [f64; 5]| size.points().map(|_| kinds[rng.index(5)]).collect::<Vec<_>>();
    let (level, rough) =
        (costs([1.0, 1.0, 1.0, 1.0, f64::INFINITY]), costs([1.0, 1.0, 2.0, 5.0, f64::INFINITY]));
    let mut hexes = PathMap::from_costs(Hex::new(size, Stagger::OddRows), rough.clone()).unwrap();
    hexes.add_portal((1, 1), (30, 30), 1.0).unwrap();
    let mut maps = vec![hexes];
    maps.extend(
        [level, rough].map(|costs| PathMap::from_costs(Square::eight(size), costs).unwrap()),
    );
    maps.extend_from_within(..);
    maps[3..].iter_mut().for_each(PathMap::prepare);
    maps
}

#[test]
fn warm_queries_allocate_nothing() {
    let units = [
        Unit::new(),
        Unit::new()
            .size(2)
            .turn_cost(0.5)
            .occupied_ends(true)
            .edge_cost(1.0, |step| Some(step.cost)),
    ];
    for map in maps() {
        let (mut searcher, mut field, mut search) =
            (Searcher::new(), Field::default(), Search::new(Query::new((0, 0), (0, 0))));
        let mut ask = || {
            let mut rng = Rng::new(6);
            for unit in units.iter().cycle().take(12) {
                let [from, to] = [0; 2].map(|_| Cell::new(rng.index(map.topology().cell_count())));
                let query = Query::new(from, to).unit(unit).closest(true);
                searcher.find(&map, &query).unwrap();
                field.update(&map, &FieldQuery::outward([from]).unit(unit).range(9.0)).unwrap();
                search.restart(query);
                while search.advance(&map, 50).unwrap().is_none() {}
            }
        };
        assert!(allocation_counter::measure(&mut ask).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut ask).count_total, 0);
    }
}

#[test]
fn a_lone_wall_leaves_the_regions_in_place() {
    let (mut map, mut searcher) =
        (PathMap::new(Square::eight(Size::new(64, 64).unwrap())), Searcher::new());
    let mut frame = || {
        for wall in [true, false] {
            map.set_wall((9, 9), wall).unwrap();
            searcher.find(&map, &Query::new((0, 0), (20, 20))).unwrap();
        }
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
