//! Where the board is seen from. The projection is parallel, so the ground is one SVG matrix.

use turnchart_quarto::Square;

use crate::shapes::Short;

/// From the middle of one circle to that of the next.
pub const PITCH: f32 = 100.0;
pub const BOARD_RADIUS: f32 = 272.0;
/// Half of the height that the board may take on the screen.
const ROOM: f32 = 222.0;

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

    /// A point of the ground on the screen.
    pub fn project(self, point: (f32, f32)) -> (f32, f32) {
        let (right, near) = self.turned(point);
        (right, near * self.shortening().0)
    }

    /// The scale at which the round board fits its room.
    pub fn zoom(self) -> f32 {
        if self == Self::ABOVE {
            1.0
        } else {
            (ROOM / (BOARD_RADIUS * self.shortening().0)).min(1.0)
        }
    }

    /// The SVG transform that lays a drawing on the ground.
    pub fn ground(self) -> String {
        let [(a, b), (c, d)] = [(100.0, 0.0), (0.0, 100.0)].map(|axis| self.project(axis));
        format!("matrix({}e-2 {}e-2 {}e-2 {}e-2 0 0)", Short(a), Short(b), Short(c), Short(d))
    }

    /// The squares from the farthest, which is the order to draw their pieces in: a piece is
    /// narrower than the pitch, so one that overlaps another on the screen stands wholly before it.
    pub fn far_to_near(self) -> Vec<Square> {
        let depth = |square: Square| self.turned(centre(square)).1;
        let mut order: Vec<Square> = Vec::new();
        for square in Square::all() {
            order.insert(order.partition_point(|&other| depth(other) <= depth(square)), square);
        }
        order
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

/// Where a square is on the ground.
pub fn centre(square: Square) -> (f32, f32) {
    ((f32::from(square.file()) - 1.5) * PITCH, (1.5 - f32::from(square.rank())) * PITCH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_pieces_in_line_with_the_eye_the_lower_on_the_screen_is_drawn_later() {
        for step in 0..120 {
            let camera = Camera::START.moved(step as f32 * 3.0, (step % 50 - 30) as f32);
            let feet: Vec<_> =
                camera.far_to_near().iter().map(|&own| camera.project(centre(own))).collect();
            assert_eq!(feet.len(), 16);
            assert!(feet.is_sorted_by(|far, near| far.1 <= near.1), "{camera:?}");
        }
    }

    #[test]
    fn half_a_turn_puts_the_far_corner_in_front() {
        let [front, back] = [0.0, 180.0].map(|turn| Camera::START.moved(turn, 0.0).far_to_near());
        assert_eq!((front[0], front[15]), (back[15], back[0]));
    }
}
