//! The drawings on buttons.

/// A line drawing on a grid of 24.
#[derive(Clone, Copy)]
pub struct Icon(pub &'static str);

#[expect(missing_docs, reason = "each is named for what it shows")]
impl Icon {
    pub const FIRST: Self = Self("M6 6v12M18 6l-7 6 7 6");
    pub const BACK: Self = Self("M15 6l-7 6 7 6");
    pub const FORWARD: Self = Self("M9 6l7 6-7 6");
    pub const LAST: Self = Self("M18 6v12M6 6l7 6-7 6");
    pub const UNDO: Self = Self("M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H9");
    pub const REDO: Self = Self("M16 5l4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H15");
    pub const HINT: Self =
        Self("M10 21h4M9.5 17.5h5c0-3.5 3.5-4 3.5-8.5a6 6 0 0 0-12 0c0 4.5 3.5 5 3.5 8.5");
    pub const JUDGE: Self = Self("M4.5 18a9 9 0 1 1 15 0M12 14l4-5");
    pub const FLAG: Self = Self("M6 21V4h12l-3 4.5 3 4.5H6");
    pub const PLUS: Self = Self("M12 5v14M5 12h14");
    pub const MINUS: Self = Self("M5 12h14");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub const DELETE: Self = Self("M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5");
    pub const BOOK: Self = Self("M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13");
    pub const SHARE: Self = Self("M12 15V4M8 8l4-4 4 4M5 13v7h14v-7");
    pub const DOWNLOAD: Self = Self("M12 4v11M8 11l4 4 4-4M5 15v5h14v-5");
    pub const OPEN: Self = Self("M3 19V5h6l2 3h10v11z");
    pub const CHART: Self = Self("M3 4h8v6H3zM13 14h8v6h-8zM11 7h6v7");
    pub const SETTINGS: Self = Self("M4 7h8m4 0h4M4 17h4m4 0h8M14 4v6M10 14v6");
    pub const FIT: Self = Self("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5");
    pub const FOLLOW: Self =
        Self("M12 2v4M12 18v4M2 12h4M18 12h4M6 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0M12 12h.01");
}
