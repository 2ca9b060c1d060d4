//! Where a board is seen from. The projection is parallel, so the ground is one SVG matrix.

use crate::shapes::Short;

/// Angles in degrees: around the board, and up from the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    turn: f32,
    tilt: f32,
}

impl Camera {
    /// High enough that no piece hides the middle of a circle.
    pub const START: Self = Self { turn: -14.0, tilt: 52.0 };
    pub const ABOVE: Self = Self { turn: 0.0, tilt: 90.0 };
    /// For the pieces in the pool: low, to show their height.
    pub const SHELF: Self = Self { turn: -30.0, tilt: 32.0 };

    pub fn moved(self, turn: f32, tilt: f32) -> Self {
        Self { turn: self.turn + turn, tilt: (self.tilt + tilt).clamp(22.0, 72.0) }
    }

    /// Turned as this one is, but as low as the pool is seen.
    pub fn lowered(self) -> Self {
        Self { turn: self.turn + Self::SHELF.turn - Self::START.turn, ..Self::SHELF }
    }

    /// How much the ground and a height are shortened.
    pub fn shortening(self) -> (f32, f32) {
        sin_cos(self.tilt)
    }

    /// A point of the ground: how far to the right it is, and how far toward the viewer.
    pub fn turned(self, (x, y): (f32, f32)) -> (f32, f32) {
        let (sin, cos) = sin_cos(self.turn);
        (x * cos - y * sin, x * sin + y * cos)
    }

    /// The point of the ground that is [`turned`](Self::turned) to this.
    pub fn turned_back(self, point: (f32, f32)) -> (f32, f32) {
        Self { turn: -self.turn, ..self }.turned(point)
    }

    /// A point of the ground on the screen.
    pub fn project(self, point: (f32, f32)) -> (f32, f32) {
        let (right, near) = self.turned(point);
        (right, near * self.shortening().0)
    }

    /// The SVG transform that lays a drawing on the ground.
    pub fn ground(self) -> String {
        let [(a, b), (c, d)] = [(100.0, 0.0), (0.0, 100.0)].map(|axis| self.project(axis));
        format!("matrix({}e-2 {}e-2 {}e-2 {}e-2 0 0)", Short(a), Short(b), Short(c), Short(d))
    }
}

/// The browser's own, since Rust's would add 4 KB to the page.
#[cfg(target_family = "wasm")]
fn sin_cos(degrees: f32) -> (f32, f32) {
    use leptos::web_sys::js_sys::Math;

    let angle = degrees.to_radians().into();
    (Math::sin(angle) as f32, Math::cos(angle) as f32)
}

#[cfg(not(target_family = "wasm"))]
fn sin_cos(degrees: f32) -> (f32, f32) {
    degrees.to_radians().sin_cos()
}
