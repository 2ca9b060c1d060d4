//! Points and boxes. They are whole pixels, so every platform draws the same bytes.

/// A length or a coordinate.
pub(crate) type Px = i64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: Px,
    pub y: Px,
}

impl Point {
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    /// The point `distance` along the way to `other`, which is straight across or straight down.
    pub fn toward(self, other: Self, distance: Px) -> Self {
        let (x, y) = ((other.x - self.x).signum(), (other.y - self.y).signum());
        self.plus(Self { x: x * distance, y: y * distance })
    }

    pub fn distance(self, other: Self) -> Px {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: Px,
    pub height: Px,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub corner: Point,
    pub size: Size,
}

impl Rect {
    pub fn moved(self, by: Point) -> Self {
        Self { corner: self.corner.plus(by), ..self }
    }

    pub fn centre(self) -> Point {
        self.corner.plus(Point { x: self.size.width / 2, y: self.size.height / 2 })
    }

    pub fn far_corner(self) -> Point {
        self.corner.plus(Point { x: self.size.width, y: self.size.height })
    }

    pub fn inset(self, by: Px) -> Self {
        let size = Size { width: self.size.width - 2 * by, height: self.size.height - 2 * by };
        Self { corner: self.corner.plus(Point { x: by, y: by }), size }
    }
}

/// The way that a state's children follow one another.
///
/// The layout thinks only of flowing down; [`Flow::turn`] swaps the axes for the other way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flow {
    #[default]
    Down,
    Right,
}

impl Flow {
    pub fn turn(self, point: Point) -> Point {
        match self {
            Self::Down => point,
            Self::Right => Point { x: point.y, y: point.x },
        }
    }

    pub fn turn_size(self, size: Size) -> Size {
        let Point { x, y } = self.turn(Point { x: size.width, y: size.height });
        Size { width: x, height: y }
    }
}

/// A side of a box, as seen along the flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Top, Self::Bottom];

    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }
}
