//! Datasets, written and read back.

use std::path::Path;

use gridwise_formats::{Disk, Result};
use gridwise_grid::{Grid, Point, Size};
use gridwise_halite::replay::Recorder;
use gridwise_halite::{Action, Channel, Command, Direction, Game, Observer, Replay, State};
use gridwise_halite_io::dataset::{
    Dataset, Folder, Layout, Manifest, Options, Pair, Split, Writer,
};

use crate::sample;

fn basic() -> Options {
    let (channels, layout, shard_bytes) = (Channel::BASIC.to_vec(), Layout::Boards, 32 << 20);
    Options { channels, radius: 16, layout, augment: false, validation: 0.1, shard_bytes }
}

fn full() -> Options {
    Options { channels: Channel::FULL.to_vec(), ..basic() }
}

fn create(folder: &Path, options: Options) -> Result<Writer<Folder>> {
    Writer::new(options, || Folder::open(folder))
}

fn write(folder: &Path, options: Options, games: &[Replay]) -> Manifest {
    let mut writer = create(folder, options).unwrap();
    games.iter().for_each(|game| _ = writer.add("a test", game, &[0, 1]).unwrap());
    writer.finish().unwrap()
}

fn read(folder: &Path, split: Split) -> Vec<(Pair, Vec<f32>)> {
    let mut pairs = Vec::new();
    for shard in Dataset::open(&Disk, folder).unwrap().shards(split) {
        shard.unwrap().for_each(|pair, window| pairs.push((*pair, window.to_vec())));
    }
    pairs
}

#[test]
fn each_move_is_paired_with_the_state_before_it_in_every_symmetry() {
    let (games, folder) = ([sample(1), sample(2)], tempfile::tempdir().unwrap());
    let mut observer = Observer::new(Channel::FULL, 2).unwrap();
    for layout in [Layout::Boards, Layout::Windows] {
        let options = Options { radius: 2, layout, augment: true, ..full() };
        let manifest = write(folder.path(), Options { shard_bytes: 200_000, ..options }, &games);
        let pairs = read(folder.path(), Split::Train);
        let ship_turns: usize =
            games.iter().flat_map(|game| &game.frames[1..=30]).map(|frame| frame.ships.len()).sum();
        assert!(pairs.len() == 8 * ship_turns && manifest.shards.len() > 4);
        assert_eq!(folder.path().read_dir().unwrap().count(), manifest.shards.len() + 1);

        for (pair, window) in pairs {
            let [before, after] =
                [pair.turn, pair.turn + 1].map(|turn| games[pair.game].state(turn).unwrap());
            let (from, mut seen) =
                (before.ship(pair.ship).unwrap().position, vec![0.0; window.len()]);
            observer.look(&before, pair.player);
            observer.write_window(from, &mut seen).unwrap();
            let cells = |values: &[f32]| {
                Grid::from_vec(Size::new(5, 5).unwrap(), values.chunks(9).map(Vec::from).collect())
                    .unwrap()
            };
            let turns = pair.symmetry.index();
            let seen = if turns >= 4 { cells(&seen).mirrored() } else { cells(&seen) };
            assert_eq!(cells(&window), (0..turns % 4).fold(seen, |grid, _| grid.turned()));

            let (Action::Move(direction), Some(moved)) = (pair.action, after.ship(pair.ship))
            else {
                continue;
            };
            let torus = gridwise_halite::Torus::new(pair.symmetry.size(before.size()));
            assert_eq!(
                torus.step(pair.position, direction),
                pair.symmetry.point(moved.position, before.size())
            );
        }
    }
}

#[test]
fn labels_tell_what_really_happened() {
    let state =
        State::builder(Grid::filled(Size::new(8, 8).unwrap(), 500)).player(Point::new(0, 0), 5000);
    let state =
        (0..4).fold(state, |state, id| state.ship(0, id, Point::new(2 * id as i32, 3), 25 * id));
    let mut recorder = Recorder::new(Game::from_state(state.build().unwrap()));
    let north = |id| Command::Move(id, Direction::North);
    recorder.step(&[[north(1), north(2), Command::Build(3), Command::Spawn]]);
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), basic(), &[recorder.finish(["solo"]).unwrap()]);
    let pairs = read(folder.path(), Split::Train);
    assert_eq!(
        pairs.iter().map(|(pair, _)| pair.action.name()).collect::<Vec<_>>(),
        ["stay", "stay", "north", "build"]
    );
    assert!(pairs[0].0.spawn);
}

#[test]
fn games_are_held_out_whole_and_a_map_stays_on_one_side() {
    let (games, folder) = ([1, 2, 3, 4, 2, 1].map(sample), tempfile::tempdir().unwrap());
    let manifest = write(folder.path(), Options { radius: 0, validation: 0.25, ..basic() }, &games);
    let held_out: Vec<_> =
        manifest.games.iter().map(|game| game.split == Split::Validation).collect();
    assert_eq!(held_out, [false, true, false, false, true, false]);
    for split in [Split::Train, Split::Validation] {
        let pairs = read(folder.path(), split);
        let listed =
            manifest.games.iter().filter(|game| game.split == split).map(|game| game.pairs);
        assert_eq!(pairs.len() as u64, listed.sum::<u64>());
        assert!(pairs.iter().all(|(pair, _)| manifest.games[pair.game].split == split));
    }
}

#[test]
fn a_failure_adds_nothing_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let old = write(folder.path(), basic(), &[sample(1)]);
    let mut bad = sample(2);
    bad.frames[20].ships[0].position.y = -1;
    let mut writer = create(folder.path(), Options { shard_bytes: 50_000, ..full() }).unwrap();
    assert!(writer.add("bad", &bad, &[0, 1]).unwrap_err().to_string().contains("frame 20"));
    writer.add("good", &sample(3), &[0, 1]).unwrap();
    drop(writer);
    assert_eq!(Dataset::open(&Disk, folder.path()).unwrap().manifest(), &old);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);

    let shard = folder.path().join("train-00000.npz");
    std::fs::write(&shard, &std::fs::read(&shard).unwrap()[..300]).unwrap();
    let message =
        Dataset::open(&Disk, folder.path()).unwrap().shard(&old.shards[0]).unwrap_err().to_string();
    assert!(message.contains("train-00000.npz") && message.contains("cut off"), "{message}");

    std::fs::remove_file(folder.path().join("dataset.json")).unwrap();
    let message = create(folder.path(), basic()).unwrap_err().to_string();
    assert!(message.contains("is in no dataset"), "{message}");
}

#[test]
fn a_second_writer_is_refused_until_the_first_is_gone() {
    let (folder, options) = (tempfile::tempdir().unwrap(), basic());
    let mut first = create(folder.path(), Options { shard_bytes: 9000, ..basic() }).unwrap();
    first.add("a test", &sample(1), &[0, 1]).unwrap();
    let message = create(folder.path(), options.clone()).unwrap_err().to_string();
    assert!(message.contains("another run is writing"), "{message}");
    let pairs = first.finish().unwrap().games[0].pairs;
    assert_eq!(read(folder.path(), Split::Train).len() as u64, pairs);
    write(folder.path(), options, &[sample(2)]);
}

/// A writer renames its draft, removes the old list, and moves up each shard and then the new list.
#[test]
fn a_kill_at_any_step_of_replacing_a_dataset_leaves_the_new_one_whole() {
    let options = || Options { radius: 1, shard_bytes: 9000, ..basic() };
    for steps in 0.. {
        let folder = tempfile::tempdir().unwrap();
        let (folder, ready) = (folder.path(), folder.path().join(".gridwise-dataset-ready"));
        let old = write(folder, options(), &[sample(1), sample(3)]);
        let new = write(&ready, options(), &[sample(2)]);
        assert!((2..old.shards.len()).contains(&new.shards.len()));
        let pairs = read(&ready, Split::Train);
        if steps > new.shards.len() + 1 {
            break;
        }
        if steps > 0 {
            std::fs::remove_file(folder.join("dataset.json")).unwrap();
        }
        for shard in &new.shards[..steps.saturating_sub(1)] {
            std::fs::rename(ready.join(&shard.file), folder.join(&shard.file)).unwrap();
        }
        assert_eq!(read(folder, Split::Train), pairs);

        drop(create(folder, options()).unwrap());
        assert_eq!(read(folder, Split::Train), pairs);
        assert_eq!(folder.read_dir().unwrap().count(), new.shards.len() + 1);
    }
}

#[test]
fn a_fleets_windows_are_spread_over_shards_to_bound_the_memory() {
    let options = Options { layout: Layout::Windows, shard_bytes: 20_000, ..basic() };
    let manifest = write(tempfile::tempdir().unwrap().path(), options, &[sample(1)]);
    assert_eq!(manifest.shards.iter().map(|shard| shard.pairs).max(), Some(2));
}
