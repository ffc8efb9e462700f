//! New maps in the style of a decorated sample.

use gridwise_formats::Bundle;
use gridwise_grid::{Budget, Cancel, GaveUp, Grid, Point, Size, Wrap};
use gridwise_level::{LoadOptions, Outcome, Request, Source};
use gridwise_map::Map;
use serde_json::json;

use crate::lakeland::{
    GRASS, ROCK, TREE, WATER, check, check_shores, count, files, layer, regions, tmx, wetness,
};

fn lakes() -> Source {
    Source::load(&files("orthogonal", true), "lakes.tmx").unwrap()
}

fn request(json: serde_json::Value) -> Request {
    serde_json::from_value(json).unwrap()
}

fn made(json: serde_json::Value) -> Map {
    let level = lakes().generate(&request(json), 1).unwrap();
    check(&level, Wrap::NONE);
    level
}

#[test]
fn new_maps_have_the_samples_size_shares_and_objects() {
    for (orientation, has_wang_set) in
        [("orthogonal", true), ("orthogonal", false), ("isometric", true)]
    {
        let source = Source::load(&files(orientation, has_wang_set), "lakes.tmx").unwrap();
        let sample = &source.style().unwrap().samples()[0];
        for seed in 0..2 {
            let level = source.generate(&Request::default(), seed).unwrap();
            check(&level, Wrap::NONE);
            assert_eq!((level.size(), regions(&level, Wrap::NONE)), (sample.size(), 1));
            assert!((wetness(&level) - wetness(sample)).abs() < 0.06, "{}", wetness(&level));
            assert!(
                (4..=8).contains(&count(&level, 1, TREE))
                    && (3..=7).contains(&count(&level, 1, ROCK))
            );
            let (new, old) = (layer(&level, 0), layer(sample, 0));
            assert!(new.iter().filter(|&(at, &id)| id != old[at]).count() > 200, "it is a copy");
        }
    }
}

#[test]
fn a_larger_map_has_more_of_everything_and_may_wrap() {
    let level = lakes().generate(&request(json!({"size": "96x64", "wrap": "xy"})), 1).unwrap();
    check(&level, Wrap::XY);
    assert_eq!(regions(&level, Wrap::XY), 1);
    assert!((28..=44).contains(&count(&level, 1, TREE)), "six times the area, and six trees");
}

#[test]
fn the_smallest_sizes_work() {
    for size in ["1x1", "2x1", "1x9", "3x3", "40x2"] {
        made(json!({ "size": size }));
    }
}

#[test]
fn a_seed_gives_one_map_and_another_seed_another() {
    let ground =
        |seed| layer(&lakes().generate(&request(json!({"size": "24x20"})), seed).unwrap(), 0);
    assert!(ground(5) == ground(5) && ground(5) != ground(6));
}

#[test]
fn it_finds_the_kinds_of_ground_and_the_objects() {
    let source = lakes();
    let style = source.style().unwrap();
    let grounds: Vec<_> = style.grounds().into_iter().map(|it| (it.name, it.is_wall)).collect();
    assert_eq!(grounds, [("Grass".to_owned(), false), ("Water".to_owned(), true)]);
    assert_eq!(style.grounds()[1].share, wetness(&style.samples()[0]));
    let designs = style.designs().unwrap().into_iter();
    let designs: Vec<_> =
        designs.map(|it| format!("{} {} {}", it.count, it.name, it.map.size())).collect();
    assert_eq!(designs, ["6 tree 2x2", "5 rock 1x1"]);
}

#[test]
fn pins_borders_and_bans_hold_for_ground_and_objects() {
    let level = made(
        json!({"border": ["Water"], "pin": ["10,10:14,12=Water", "20,20=tree"], "ban": ["rock"]}),
    );
    let ground = layer(&level, 0);
    let is_pinned = |at: Point| {
        [at.x, at.y].iter().any(|at| at % 31 == 0)
            || ((10..=14).contains(&at.x) && (10..=12).contains(&at.y))
    };
    assert!(ground.iter().all(|(at, &id)| !is_pinned(at) || id == WATER));
    assert_eq!((layer(&level, 1)[Point::new(20, 20)], count(&level, 1, ROCK)), (TREE, 0));
}

#[test]
fn counts_and_weights_hold_for_ground_and_objects() {
    let level = made(json!({"at_least": ["Water=300", "rock=25"], "at_most": ["tree=2"]}));
    assert!(
        count(&level, 0, WATER) >= 300
            && count(&level, 1, ROCK) >= 25
            && count(&level, 1, TREE) <= 2
    );
    assert_eq!(regions(&level, Wrap::NONE), 1);
    let level = made(json!({"weight": ["Water=0.2", "rock=6"]}));
    assert!(wetness(&level) < 0.1 && count(&level, 1, ROCK) > 20);
}

#[test]
fn crowded_objects_never_block_the_way() {
    let level = made(json!({"weight": ["rock=80", "tree=8"], "join": ["1,1", "30,30"]}));
    assert!(count(&level, 1, ROCK) > 150);
    assert_eq!((regions(&level, Wrap::NONE), layer(&level, 2)[Point::new(30, 30)]), (1, 0));
}

#[test]
fn what_cannot_be_had_is_named() {
    let refusal = |json| lakes().generate(&request(json), 1).unwrap_err().to_string();
    assert!(refusal(json!({"pin": ["3,3=Water", "4,3=Grass"]})).contains("`Water` (16"));
    assert!(refusal(json!({"pin": ["31,31=tree"]})).contains("no room at 31,31"));
    assert!(refusal(json!({"at_least": ["tree=900"]})).contains("of `tree`, not 900"));
    assert!(refusal(json!({"ban": ["Lava"]})).contains("`Grass`, `Water`"));
}

#[test]
fn filling_keeps_what_is_drawn_and_meets_it() {
    let source = lakes();
    let sample = &source.style().unwrap().samples()[0];
    let mut request = request(json!({"erase": ["0,15:17,31"]}));
    request.fill = Some(sample.clone());
    let level = source.generate(&request, 1).unwrap();
    check_shores(&level, Wrap::NONE);
    for at in 0..3 {
        let (new, old) = (layer(&level, at), layer(sample, at));
        assert!(new.iter().all(|(at, &id)| id == old[at] || (at.x <= 17 && at.y >= 15)));
        assert_ne!(new, old);
    }
    assert_eq!(regions(&level, Wrap::NONE), 1);
}

#[test]
fn poor_samples_are_refused_with_the_reason() {
    let refusal = |side: u32| {
        let lawn = Grid::filled(Size::new(side, side).unwrap(), [GRASS, 0, 0]);
        let files: Bundle = files("orthogonal", true).with("lawn.tmx", tmx("orthogonal", &lawn));
        let options: LoadOptions = serde_json::from_value(json!({"pattern": 2})).unwrap();
        assert!(Source::load_with(&files, "lawn.tmx", &options).unwrap().style().is_none());
        Source::load(&files, "lawn.tmx").unwrap_err().to_string()
    };
    assert!(refusal(5).contains("too poor to learn a style from: it is 5x5"));
    assert!(refusal(20).contains("every cell holds the same tiles"));
}

#[test]
fn a_map_that_is_unlike_its_sample_is_no_answer() {
    // A shore that runs down the whole map, with grass on its left, cannot close on itself.
    let shore = |at: Point| [[GRASS, 7, WATER][(at.x.cmp(&7) as i32 + 1) as usize], 0, 0];
    let coast = Grid::from_fn(Size::new(16, 16).unwrap(), shore);
    let files = files("orthogonal", false).with("coast.tmx", tmx("orthogonal", &coast));
    let source = Source::load(&files, "coast.tmx").unwrap();
    let refusal = source.generate(&request(json!({"wrap": "x"})), 1).unwrap_err().to_string();
    assert!(refusal.contains("too few ways") && refusal.contains("was other ground"), "{refusal}");
}

#[test]
fn a_world_is_made_of_the_samples_plain_patterns() {
    let options: LoadOptions = serde_json::from_value(json!({"pattern": 2})).unwrap();
    let plain = Source::load_with(&files("orthogonal", true), "lakes.tmx", &options).unwrap();
    let [styled, plain] = [lakes(), plain].map(|source| {
        let world = source.world(&request(json!({"size": "12x12"})), 3, Budget::new());
        layer(&world.unwrap().solved().unwrap().chunk((1, -2)).unwrap(), 0)
    });
    assert_eq!(styled, plain);
}

#[test]
fn it_can_be_cancelled() {
    let (job, token) = (lakes().job(&Request::default()).unwrap(), Cancel::new());
    token.cancel();
    let (outcome, _) = job.run(1, Budget::new().cancel(&token), |_, _| ()).unwrap();
    assert!(matches!(outcome, Outcome::GaveUp(GaveUp::Cancelled)));
}
