//! Typed positions in a chart's lists.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($int:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(#[doc(hidden)] pub $int);

        impl $name {
            /// The id of the item at `index` in its list.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as $int)
            }

            /// The item's position in its list.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A state. Ids follow document order, so a state's descendants come right after it.
    StateId(u16);
    /// A transition.
    TransitionId(u32);
    /// A declared event.
    EventId(u32);
    /// A declared guard.
    GuardId(u32);
    /// A declared action.
    ActionId(u32);
    /// A named delay.
    DelayId(u32);
    /// A prefix wildcard, such as `move.*`.
    FamilyId(u32);
    /// A timer or an invocation.
    WaitId(u32);
    /// A use of one of the actions that are built in for actors and time.
    BuiltinId(u32);
    /// An event that is sent to an actor, or emitted.
    MessageId(u32);
}

impl StateId {
    /// The chart itself.
    pub const ROOT: Self = Self(0);
    /// No state: an empty place in a machine's configuration.
    pub const NONE: Self = Self(u16::MAX);
}
