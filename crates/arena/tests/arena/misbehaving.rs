//! Bots that crash, stall, flood and fork.

use std::time::Duration;

use gridwise_arena::{Elimination, Fault, Outcome, Referee};
use gridwise_formats::ErrorKind;
use gridwise_grid::{Budget, Cancel};
use gridwise_halite::{Game, Offence};

/// Reads its input and drops it, and sends empty lines for ever.
const PASSIVE: &str = "yes '' & exec cat >/dev/null";

/// A game of five turns in which `command` plays beside two idle bots, which keep it going.
fn play(referee: Referee, command: &str) -> Outcome {
    let game = Game::builder().players(3).turn_limit(5).build().unwrap();
    let outcome =
        referee.play(game, [command, "idle", PASSIVE].map(crate::entrant).into()).unwrap();
    assert_eq!((outcome.replay.turns(), &outcome.reports[2].elimination), (5, &None));
    outcome
}

fn elimination(referee: Referee, command: &str) -> Option<(u32, Fault)> {
    play(referee, command)
        .reports
        .remove(0)
        .elimination
        .map(|Elimination { turn, fault }| (turn, fault))
}

/// Sends its name and two turns, and returns once it has been sent the number of turn 3.
const TWO_TURNS: &str = "printf 'name\\n\\n\\n'; while read a b && [ \"$a$b\" != 3 ]; do :; done";

#[test]
fn a_bot_that_ends_is_eliminated_with_the_reason() {
    let cases = [
        ("no-such-bot-anywhere".to_owned(), 0, Fault::Exited(127)),
        (format!("{TWO_TURNS}; exit 7"), 3, Fault::Exited(7)),
        (format!("{TWO_TURNS}; kill -TERM $$"), 3, Fault::Killed(15)),
        (format!("{TWO_TURNS}; exec sleep 60 >&-"), 3, Fault::HungUp),
        (format!("{TWO_TURNS}; sleep 60 & exit 4"), 3, Fault::Exited(4)),
        (format!("{TWO_TURNS}; echo gg; sleep 60"), 3, Fault::Offence(Offence::TwoSpawns)),
    ];
    for (command, turn, fault) in cases {
        assert_eq!(
            elimination(Referee::new().turn_time(None), &command),
            Some((turn, fault)),
            "{command}"
        );
    }
}

#[test]
fn a_bot_that_takes_three_seconds_needs_a_longer_limit() {
    let slow = format!("echo slow; sleep 3; {PASSIVE}");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            assert_eq!(
                elimination(Referee::new(), &slow),
                Some((1, Fault::TimedOut(Referee::TURN_TIME)))
            )
        });
        assert_eq!(
            elimination(Referee::new().turn_time(Some(Duration::from_secs(5))), &slow),
            None
        );
    });
}

#[test]
fn a_bot_that_never_sends_its_name_fails_to_start() {
    let game = Game::builder().build().unwrap();
    let referee = Referee::new().start_time(Some(Duration::from_millis(50)));
    let outcome =
        referee.play(game, ["printf half; sleep 60", "idle"].map(crate::entrant).into()).unwrap();
    assert_eq!(
        outcome.reports[0].log(),
        "eliminated at start-up: it did not answer within 0.05 s\n"
    );
    assert_eq!(
        (outcome.replay.seats[0].name.as_str(), outcome.replay.seats[0].bank),
        ("(failed to initialize)", 0)
    );
}

#[test]
fn a_flood_of_standard_error_is_drained_and_its_end_kept() {
    let outcome =
        play(Referee::new(), &format!("yes | head -c 5000000 >&2; echo the end >&2; {PASSIVE}"));
    let report = &outcome.reports[0];
    assert!(report.elimination.is_none() && report.stderr.len() < 70_000);
    assert!(
        report.stderr.starts_with("[earlier output left out]")
            && report.stderr.ends_with("y\nthe end\n")
    );
}

#[test]
fn a_flood_of_output_eliminates() {
    let endless_line = elimination(Referee::new().turn_time(None), "echo name; exec cat /dev/zero");
    assert!(matches!(endless_line, Some((1, Fault::LineTooLong(_)))));
    assert!(matches!(elimination(Referee::new(), "yes"), Some((1, Fault::Unreadable { .. }))));
}

#[test]
fn a_bot_that_never_reads_holds_up_nobody() {
    let game = Game::builder().size("256x256".parse().unwrap()).turn_limit(20).build().unwrap();
    let outcome = Referee::new().play(game, ["yes ''", "idle"].map(crate::entrant).into()).unwrap();
    assert_eq!((outcome.replay.turns(), &outcome.reports[0].elimination), (20, &None));
}

#[test]
fn a_long_name_is_cut_between_characters() {
    let outcome = play(Referee::new(), &format!("echo x{}; {PASSIVE}", "é".repeat(20)));
    assert_eq!(outcome.replay.seats[0].name, format!("x{}", "é".repeat(14)));
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_bot_forks_ends_with_the_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ids = file.path().display();
    let forks = format!(
        "sleep 60 & echo $! >> {ids}; setsid sleep 60 & echo $! >> {ids}; (sleep 60 & echo $! >> {ids})"
    );
    assert_eq!(elimination(Referee::new(), &format!("{forks}; {PASSIVE}")), None);
    let ids = std::fs::read_to_string(file.path()).unwrap();
    assert_eq!(ids.lines().count(), 3);
    let runs =
        |id: &str| std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|name| !name.is_empty());
    // A killed process that is not our child may take a moment to go.
    let gone = (0..500).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !ids.lines().any(runs)
    });
    assert!(gone);
}

#[test]
fn cancelling_ends_a_wait_without_a_limit() {
    let cancel = Cancel::new();
    let referee = Referee::new().turn_time(None).budget(&Budget::new().cancel(&cancel));
    let entrants = ["printf 'name\\n\\n'; sleep 60", "idle"].map(crate::entrant).into();
    let result = referee.play_with(Game::builder().build().unwrap(), entrants, |_| cancel.cancel());
    assert_eq!(result.unwrap_err().kind(), ErrorKind::GaveUp);
}
