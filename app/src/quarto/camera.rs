//! Quarto's round board under the camera.

use turnchart_quarto::Square;

pub use crate::camera::Camera;

/// From the middle of one circle to that of the next.
pub const PITCH: f32 = 100.0;
pub const BOARD_RADIUS: f32 = 272.0;
/// Half of the height that the board may take on the screen.
const ROOM: f32 = 222.0;

impl Camera {
    /// The scale at which the round board fits its room.
    pub fn zoom(self) -> f32 {
        if self == Self::ABOVE {
            1.0
        } else {
            (ROOM / (BOARD_RADIUS * self.shortening().0)).min(1.0)
        }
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
