//! The transposition table.

use turnchart_game::Clock;

/// What a search found at a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: i16,
    pub best: u16,
    pub depth: u8,
    pub is_floor: bool,
    pub is_ceiling: bool,
    /// Whether every line below ran to the game's end.
    pub is_whole: bool,
}

/// Keys and packed entries. Plain integers come zeroed from the allocator, at no cost.
pub(super) struct Table(Vec<[u64; 2]>);

impl Table {
    /// No larger than the budget can fill, since a short search would spend its time on fresh pages.
    pub fn new(clock: &Clock<'_>, depth: u8) -> Self {
        let budget = clock.budget();
        let by_time = budget.ms.map(|ms| u64::from(ms) * 2_048);
        let by_depth = 64u64.checked_shl(2 * u32::from(depth.min(16)));
        let limits =
            [by_time, budget.iterations, by_depth, Some(clock.room_for::<[u64; 2]>() as u64)];
        let len = limits.into_iter().flatten().min().unwrap_or(0).max(256);
        Self(vec![[0; 2]; 1 << len.ilog2()])
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & (self.0.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let [own, packed] = self.0[self.slot(key)];
        (own == key && packed != 0).then_some(Entry {
            score: packed as i16,
            best: (packed >> 16) as u16,
            depth: (packed >> 32) as u8,
            is_floor: packed >> 40 & 1 == 1,
            is_ceiling: packed >> 41 & 1 == 1,
            is_whole: packed >> 42 & 1 == 1,
        })
    }

    #[inline]
    pub fn put(&mut self, key: u64, entry: Entry) {
        let packed = u64::from(entry.score as u16)
            | u64::from(entry.best) << 16
            | u64::from(entry.depth) << 32
            | u64::from(entry.is_floor) << 40
            | u64::from(entry.is_ceiling) << 41
            | u64::from(entry.is_whole) << 42;
        let slot = self.slot(key);
        self.0[slot] = [key, packed];
    }
}
