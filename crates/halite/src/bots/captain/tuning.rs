//! The captain's weights: one set for duels, and one for larger games.
//!
//! They come from self-play, with `cargo run --release -p bench-bots -- tune`.

/// Declares each weight once, with its value in a duel and in a larger game.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $duel:expr, $melee:expr;)*) => {
        /// The captain's weights. Public for the tuner alone.
        #[doc(hidden)]
        #[derive(Clone, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: f32,)*
        }

        impl Tuning {
            /// The weights for a game of this many players.
            pub fn for_players(players: usize) -> &'static Self {
                if players <= 2 { &Self { $($name: $duel),* } } else { &Self { $($name: $melee),* } }
            }

            /// Each weight, with its name.
            pub fn weights(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name)),*]
            }
        }
    };
}

weights! {
    // survey.rs
    /// How much of the bonus counts on a near cell that is inspired now.
    inspired_now: 0.8, 0.8;
    /// How much counts there for enemies that are merely near.
    crowded_now: 0.15, 0.2;
    /// The first for a far cell.
    inspired_later: 0.4, 0.45;
    /// The second for a far cell.
    crowded_later: 0.3, 0.45;
    /// What is left of an enemy's promise of inspiration a step away.
    crowd_decay: 0.75, 0.75;
    /// The weight of near enemies, for each that is needed, that promises it fully.
    inspiring_crowd: 0.7, 0.7;
    /// What is left of a cell's part in the surroundings a step away.
    surroundings_decay: 0.6, 0.6;
    /// What is left of a ship's claim to a wreck a step away.
    control_decay: 0.65, 0.65;

    // economy.rs
    /// The halite in a cell that is never collected.
    dregs: 15.0, 15.0;
    /// The turns of a new ship's life that earn nothing.
    idle_turns: 30.0, 30.0;
    /// The share of a mean cell that a ship collects in a turn.
    harvest_rate: 0.14, 0.14;
    /// How much it counts that a larger harvest also feeds the rivals.
    spite: 0.3, 0.3;
    /// The worth of halite taken from the rivals' share, with its inspiration.
    contest_gain: 1.5, 1.2;
    /// The turns of wage that putting off a spawn costs.
    spawn_priority: 2.0, 2.0;
    /// The fleet that the first dropoff needs.
    first_dropoff_ships: 14.0, 13.0;
    /// The ships that each further one needs.
    dropoff_ships: 10.0, 10.0;
    /// The turns that must be left.
    dropoff_turns: 70.0, 70.0;
    /// The score that a site needs, as a share of a dropoff's price.
    dropoff_richness: 0.028, 0.028;
    /// The turns left at which it needs twice that.
    dropoff_haste: 60.0, 60.0;
    /// What is left of a cell's part in a site's score a step away.
    site_decay: 0.75, 0.75;
    /// The way home from which a cell counts in full.
    site_reach: 10.0, 10.0;
    /// The least distance to our other structures.
    site_spacing: 9.5, 9.5;
    /// The penalty for each step beyond that.
    site_remoteness: 0.03, 0.03;
    /// How much of the likely bonus counts.
    site_inspiration: 0.3, 0.3;
    /// The bonus for our ships being near.
    site_company: 0.6, 0.6;
    /// The penalty for enemy ships being near.
    site_rivals: 0.4, 0.3;
    /// The penalty for an enemy structure being near.
    site_crowding: 1.0, 1.0;
    /// How much the site's own halite counts, which lowers the price.
    site_credit: 0.02, 0.02;
    /// How much worse than the best a cell may be if a ship is on it.
    site_slack: 0.1, 0.1;
    /// The steps that a full hold makes up for in choosing the builder.
    builder_cargo: 3.0, 3.0;
    /// How long a builder may have to wait for the money.
    funding_turns: 3.0, 3.0;
    /// How long before the builder arrives the money should be there.
    saving_turns: 3.0, 3.0;

    // combat.rs
    /// What a rival's loss is worth to us.
    rivalry: 1.0, 0.25;
    /// How much a sunk ship counts, against its worth as a purchase.
    loss_weight: 1.0, 1.0;
    /// What it counts on top of that.
    loss_floor: 20.0, 100.0;
    /// The worth of a wreck's cargo to the side that gets it.
    salvage: 1.0, 1.0;
    /// The claim to a wreck that each side has without any ship.
    control_doubt: 0.1, 0.1;
    /// The weight of the enemy's claim against ours.
    control_respect: 1.0, 1.0;
    /// How much richer than a neighbour its own cell seems to an enemy.
    lingering: 2.5, 2.5;
    /// How much less likely an enemy is to enter a cell that we are on.
    barging: 0.3, 0.1;
    /// How much a likely wreck that we do not want counts.
    caution: 0.8, 0.7;
    /// How much one that we want counts.
    daring: 0.5, 0.5;
    /// The chance that an enemy seeks a wreck that gains it a full hold.
    malice: 0.4, 0.2;
    /// The least chance that an enemy stays.
    stubbornness: 0.2, 0.2;

    // targets.rs
    /// The weight of the steps to a cell.
    travel: 1.0, 1.0;
    /// The turns that it takes to gain a cell's worth.
    mining: 5.0, 5.0;
    /// What each step of distance adds to that.
    roaming: 1.0, 1.0;
    /// The weight of the way home.
    homing: 0.9, 0.9;
    /// The pace of a ship's own cell against that of another.
    staying: 0.5, 0.5;
    /// The weight of a cell's surroundings.
    surroundings: 0.3, 0.3;
    /// The penalty for a cell that an enemy is likely to be on.
    contested: 0.5, 0.8;
    /// How much the risk of a wreck lowers a near cell's worth.
    deterrence: 1.0, 1.0;
    /// How much of a wreck's worth a chase can expect.
    hunting: 0.3, 0.2;
    /// How far away a chase may start.
    hunting_range: 4.0, 3.0;
    /// The share of its hold that a ship fills before it thinks of home.
    least_load: 0.6, 0.6;
    /// The share of the wage that filling up must pay.
    unloading: 0.8, 0.8;
    /// What is added to that at the start, when halite buys ships.
    early_unloading: 0.3, 0.3;
    /// The least that a turn is worth.
    least_wage: 3.0, 3.0;
    /// The spare turns of the last return.
    last_margin: 1.2, 1.2;
    /// The turns added for each ship that a structure must take.
    last_queue: 0.1, 0.1;
    /// The turns added for each step.
    last_delay: 0.1, 0.1;

    // routes.rs
    /// The turns of wage that a miner loses by making way.
    leaving_wage: 0.7, 0.7;
    /// The share of its gain that it loses too.
    leaving_gain: 0.7, 0.7;
    /// The turns of wage that a step the wrong way costs.
    detour: 1.8, 1.8;
    /// The turns of wage that a wait on the way costs.
    waiting: 1.2, 1.2;
    /// How much of what is mined meanwhile makes up for it.
    waiting_gain: 0.3, 0.3;
    /// The toll for a cell's halite on the way to a target.
    outward_burn: 0.04, 0.04;
    /// The toll for an enemy there, in turns of wage.
    outward_block: 0.7, 0.7;
    /// The toll for a way that leaves no choice of steps.
    straightness: 0.2, 0.2;
    /// The turns of wage that a step home costs.
    laden_step: 1.5, 1.5;
    /// The turns of wage that a wait on the way home costs.
    laden_waiting: 1.7, 1.7;
    /// How much of what is mined meanwhile makes up for it.
    topping_up: 0.8, 0.8;
    /// The toll for an enemy on the way home.
    laden_block: 80.0, 80.0;
    /// The toll for a cell that the enemy controls.
    laden_fear: 20.0, 10.0;
}
