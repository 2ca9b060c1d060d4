//! The numbers in the scripted bots' rules, which are all that tells `bot1`, `bot2` and `bot3` apart.

use turnchart::game::Weights;

/// The numbers of `bot3`, in the order of the fields of [`Numbers`].
pub(super) const EVOLVED: Weights<12> = Weights::from_file(include!("bot3.ron"));

/// Costs are in hundredths of a plain tile.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    /// How many of 32 lots go to each of the eight openings.
    pub opening_lots: usize,
    /// What a fence must cost the opponent.
    pub detour: u32,
    /// How near its goal the opponent is when it is fenced for less.
    pub alarm_ranks: u8,
    pub alarm_steps: u8,
    /// What a tile weighs more at 0, 1, 2 and 3 tiles from a fence.
    pub near_fence: [u32; 4],
    pub beside_pawn: u32,
    /// How many percent of what a fence costs itself count against that fence.
    pub own_detour: u32,
    /// How many percent of its lead in the race a fence must cost the opponent more.
    pub lead: u32,
    /// What a fence must cost an opponent that is near its goal.
    pub alarm_detour: u32,
}

impl Numbers {
    pub const BOT1: Self = Self::of([0, 300, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0]);
    pub const BOT2: Self = Self::of([3, 300, 3, 4, 10, 5, 3, 1, 10, 0, 0, 0]);
    pub const BOT3: Self = Self::of(EVOLVED.values());

    pub const fn of(
        [lots, detour, ranks, steps, at, one, two, three, beside, own, lead, alarm]: [i32; 12],
    ) -> Self {
        Self {
            opening_lots: lots as usize,
            detour: detour as u32,
            alarm_ranks: ranks as u8,
            alarm_steps: steps as u8,
            near_fence: [at as u32, one as u32, two as u32, three as u32],
            beside_pawn: beside as u32,
            own_detour: own as u32,
            lead: lead as u32,
            alarm_detour: alarm as u32,
        }
    }
}
