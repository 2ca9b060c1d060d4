//! Lets `chart!` write out and inline a step only in a build for speed. A debug build would only
//! get slower to compile, and a page larger.

/// Keeps its contents, and after `inline`, inlines them.
#[cfg(for_speed)]
#[doc(hidden)]
#[macro_export]
macro_rules! for_speed {
    (inline $($function:tt)*) => { #[inline(always)] $($function)* };
    ($($code:tt)*) => { $($code)* };
}

/// Drops its contents, or after `inline`, only the inlining.
#[cfg(not(for_speed))]
#[doc(hidden)]
#[macro_export]
macro_rules! for_speed {
    (inline $($function:tt)*) => { $($function)* };
    ($($code:tt)*) => {};
}
