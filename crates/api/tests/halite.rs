//! Halite's requests. The command's, the studio's and Python's tests take each from end to end.
#![cfg(feature = "halite")]

use std::sync::Mutex;

use gridwise_api::halite::{BuiltInBots, Play, Scores, Selection, Tournament};
use gridwise_api::{Context, ErrorKind, Host};
use gridwise_formats::Bundle;
use gridwise_grid::{Budget, Cancel};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn request<R: DeserializeOwned>(json: Value) -> R {
    serde_json::from_value(json).unwrap()
}

#[test]
fn players_are_chosen_by_seat_name_rank_and_score() {
    let play: Play = request(json!({"bots": ["idle", "idle"], "turn_limit": 1}));
    let mut game = play.run(&BuiltInBots, &Context::new(&Bundle::new())).unwrap().replay;
    game.seats[1].name = "Ada v12".to_owned();
    [game.statistics[0].rank, game.statistics[1].rank] = [1, 2];
    [game.statistics[0].score, game.statistics[1].score] = [900, 800];
    let cases: [(Value, &[usize]); 7] = [
        (json!({}), &[0, 1]),
        (json!({"player": 1}), &[1]),
        (json!({"player": "ada"}), &[1]),
        (json!({"player": "ad"}), &[]),
        (json!({"winners": true}), &[0]),
        (json!({"min_score": 900}), &[0]),
        (json!({"player": ["ada"], "winners": true}), &[]),
    ];
    for (selection, expected) in cases {
        assert_eq!(request::<Selection>(selection).players(&game), expected);
    }
}

#[test]
fn one_of_many_games_is_the_game_that_is_played_alone() {
    let files = Bundle::new().with("rich.json", r#"{"INITIAL_ENERGY": 9000, "MIN_TURNS": 30}"#);
    let mut options =
        json!({"bots": ["greedy", "random"], "size": "16x16", "constants": "rich.json"});
    let mut many = options.clone();
    (options["seed"], many["seeds"]) = (json!(7), json!([3, 7]));
    let alone = request::<Play>(options).run(&BuiltInBots, &Context::new(&files)).unwrap().replay;
    let games = request::<Scores>(many).run(&BuiltInBots, &Context::new(&files)).unwrap();
    assert_eq!((alone.turns(), alone.seats[0].bank), (30, 9000));
    assert_eq!(games[1].scores, Vec::from_iter(alone.statistics.iter().map(|player| player.score)));
}

#[test]
fn cancelling_stops_a_tournament_between_games() {
    #[derive(Default)]
    struct Impatient(Cancel, Mutex<Vec<u64>>);

    impl Host for Impatient {
        fn progress(&self, done: u64, _: u64, _: &'static str) {
            self.1.lock().unwrap().push(done);
            if done == 3 {
                self.0.cancel();
            }
        }
    }

    let host = &Impatient::default();
    let context = Context { files: &Bundle::new(), host, budget: Budget::new().cancel(&host.0) };
    let short = json!({"bots": ["idle", "random"], "turn_limit": 5, "threads": 1});
    let error = request::<Tournament>(short).run(&mut (), &BuiltInBots, &context).unwrap_err();
    assert_eq!((error.kind(), &host.1.lock().unwrap()[..]), (ErrorKind::GaveUp, &[1, 2, 3][..]));
}
