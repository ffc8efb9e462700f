//! The captain's weights: one set for duels, and one for larger games.
//!
//! They come from self-play, with `cargo run --release -p bench-bots -- tune`.
#![allow(clippy::approx_constant, reason = "a tuned weight may fall near a famous number")]

/// Declares each weight once, with its value in a duel and in a larger game.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $duel:expr, $melee:expr;)*) => {
        /// The weights of a [`Captain`](super::Captain), to search for better ones or to make rivals
        /// that play otherwise. Their names and values may change in any release.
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
    inspired_now: 0.862, 1.08;
    /// How much counts there for enemies that are merely near.
    crowded_now: 0.123, 0.0858;
    /// The first for a far cell.
    inspired_later: 0.624, 0.814;
    /// The second for a far cell.
    crowded_later: 0.446, 0.148;
    /// What is left of an enemy's promise of inspiration a step away.
    crowd_decay: 0.704, 0.634;
    /// The weight of near enemies, for each that is needed, that promises it fully.
    inspiring_crowd: 1.08, 1.35;
    /// What is left of a cell's part in the surroundings a step away.
    surroundings_decay: 0.497, 0.615;
    /// The same for its part in the region.
    region_decay: 0.848, 0.809;
    /// What is left of a ship's claim to a wreck a step away.
    control_decay: 0.756, 0.738;

    // economy.rs
    /// The halite in a cell that is never collected.
    dregs: 7.23, 5.83;
    /// The turns of a new ship's life that earn nothing.
    idle_turns: 48.7, 61.6;
    /// The share of a mean cell that a ship collects in a turn.
    harvest_rate: 0.149, 0.125;
    /// How much it counts that a larger harvest also feeds the rivals.
    spite: 0.258, 0.235;
    /// The worth of halite taken from the rivals' share, with its inspiration.
    contest_gain: 4.07, 3.16;
    /// The turns of wage that putting off a spawn costs.
    spawn_priority: 3.6, 3.83;
    /// The fleet that the first dropoff needs.
    first_dropoff_ships: 15.9, 10.9;
    /// The ships that each further one needs.
    dropoff_ships: 14.2, 20.2;
    /// The turns that must be left.
    dropoff_turns: 105.0, 74.8;
    /// The score that a site needs, as a share of a dropoff's price.
    dropoff_richness: 0.0293, 0.0355;
    /// The turns left at which it needs twice that.
    dropoff_haste: 74.2, 151.0;
    /// What is left of a cell's part in a site's score a step away.
    site_decay: 0.657, 0.644;
    /// The way home from which a cell counts in full.
    site_reach: 13.6, 9.64;
    /// The least distance to our other structures.
    site_spacing: 8.83, 10.2;
    /// The penalty for each step beyond that.
    site_remoteness: 0.0124, 0.03;
    /// How much of the likely bonus counts.
    site_inspiration: 0.287, 0.218;
    /// The bonus for our ships being near.
    site_company: 0.478, 0.497;
    /// The penalty for enemy ships being near.
    site_rivals: 0.487, 0.775;
    /// The penalty for an enemy structure being near.
    site_crowding: 0.621, 0.886;
    /// How much the site's own halite counts, which lowers the price.
    site_credit: 0.022, 0.0328;
    /// How much worse than the best a cell may be if a ship is on it.
    site_slack: 0.0759, 0.0558;
    /// The steps that a full hold makes up for in choosing the builder.
    builder_cargo: 3.73, 6.28;
    /// How long a builder may have to wait for the money.
    funding_turns: 1.43, 1.96;
    /// The share of a mean cell that each ship can be trusted to bank in a turn.
    steady_income: 0.0725, 0.0867;
    /// How long before the builder arrives the money should be there.
    saving_turns: 1.73, 2.51;

    // combat.rs
    /// What a rival's loss is worth to us.
    rivalry: 1.0, 0.689;
    /// How much a sunk ship counts, against its worth as a purchase.
    loss_weight: 1.16, 0.621;
    /// What it counts on top of that.
    loss_floor: 30.1, 98.6;
    /// How much more an enemy's ship counts than ours where its fleet is the smaller.
    outnumbering: 0.153, 0.263;
    /// The worth of a wreck's cargo to the side that gets it.
    salvage: 1.5, 2.62;
    /// The claim to a wreck that each side has without any ship.
    control_doubt: 0.0807, 0.0841;
    /// The weight of the enemy's claim against ours.
    control_respect: 1.1, 1.06;
    /// How much richer than a neighbour its own cell seems to an enemy.
    lingering: 6.1, 8.52;
    /// How much less likely an enemy is to enter a cell that we are on.
    barging: 0.705, 0.194;
    /// How much a likely wreck that we do not want counts.
    caution: 0.915, 0.713;
    /// How much one that we want counts.
    daring: 0.261, 0.125;
    /// The chance that an enemy seeks a wreck that gains it a full hold.
    malice: 0.682, 0.377;
    /// The least chance that an enemy stays.
    stubbornness: 0.234, 0.274;

    // targets.rs
    /// The weight of the steps to a cell.
    travel: 0.825, 0.886;
    /// The turns that it takes to gain a cell's worth.
    mining: 3.78, 3.33;
    /// What each step of distance adds to that.
    roaming: 0.508, 0.318;
    /// The weight of the way home.
    homing: 0.884, 0.93;
    /// The pace of a ship's own cell against that of another.
    staying: 0.48, 0.663;
    /// The weight of a cell's surroundings.
    surroundings: 0.111, 0.476;
    /// The weight of the wider region.
    region: 0.0298, 0.0517;
    /// The penalty for a cell that the enemy controls.
    hostility: 0.0076, 0.0858;
    /// The penalty for a cell with our own ships around it.
    congestion: 0.0905, 0.0603;
    /// How much of a ship's room is taken off the worth of the cell that it claims.
    sharing: 0.547, 0.652;
    /// The penalty for a cell that an enemy is likely to be on.
    contested: 0.391, 0.932;
    /// How much the risk of a wreck lowers a near cell's worth.
    deterrence: 1.52, 1.12;
    /// How much of a wreck's worth a chase can expect.
    hunting: 0.143, 0.243;
    /// How far away a chase may start.
    hunting_range: 1.92, 1.27;
    /// The share of its hold that a ship fills before it thinks of home.
    least_load: 0.493, 0.353;
    /// The share of the wage that filling up must pay.
    unloading: 1.03, 1.03;
    /// What is added to that at the start, when halite buys ships.
    early_unloading: 0.228, 0.5;
    /// The least that a turn is worth.
    least_wage: 4.71, 7.02;
    /// The spare turns of the last return.
    last_margin: 1.35, 0.698;
    /// The turns added for each ship that a structure must take.
    last_queue: 0.115, 0.192;
    /// The turns added for each step.
    last_delay: 0.0485, 0.0322;

    // routes.rs
    /// The turns of wage that a miner loses by making way.
    leaving_wage: 0.932, 1.23;
    /// The share of its gain that it loses too.
    leaving_gain: 0.613, 0.468;
    /// The turns of wage that a step the wrong way costs.
    detour: 1.58, 1.7;
    /// The turns of wage that a wait on the way costs.
    waiting: 1.07, 0.783;
    /// How much of what is mined meanwhile makes up for it.
    waiting_gain: 0.275, 0.145;
    /// The toll for a cell's halite on the way to a target.
    outward_burn: 0.0363, 0.0322;
    /// The toll for an enemy there, in turns of wage.
    outward_block: 0.481, 0.565;
    /// The toll for a way that leaves no choice of steps.
    straightness: 0.396, 0.335;
    /// How much of an enemy's bonus it costs to start inspiring it.
    gift: 0.388, 0.0847;
    /// How much of it is gained by ceasing to.
    denial: 0.456, 0.0947;
    /// The turns of wage that a step home costs.
    laden_step: 1.24, 1.86;
    /// The turns of wage that a wait on the way home costs.
    laden_waiting: 1.6, 1.48;
    /// How much of what is mined meanwhile makes up for it.
    topping_up: 1.94, 1.93;
    /// The toll for an enemy on the way home.
    laden_block: 93.0, 192.0;
    /// The toll for a cell that the enemy controls.
    laden_fear: 26.2, 17.7;
}
