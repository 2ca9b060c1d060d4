//! Which part of a diagram shows, and how large.

/// The smallest scale at which the names can still be read.
const LEGIBLE: f32 = 0.66;
const MARGIN: f32 = 12.0;

pub(super) type Pair = [f32; 2];

/// A box in the picture's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub from: Pair,
    pub to: Pair,
}

/// The picture's origin in the frame, and its scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    origin: Pair,
    scale: f32,
}

fn fitting(size: Pair, frame: Pair) -> f32 {
    let scale = |axis: usize| (frame[axis] - 2.0 * MARGIN) / size[axis].max(1.0);
    scale(0).min(scale(1)).clamp(0.01, 1.2)
}

impl Viewport {
    /// All of the picture, in the middle of the frame.
    pub(super) fn whole(picture: Pair, frame: Pair) -> Self {
        let scale = fitting(picture, frame);
        Self { origin: [0, 1].map(|axis| (frame[axis] - picture[axis] * scale) / 2.0), scale }
    }

    /// The largest of `areas`, from the outermost, that can be read, or else the last of them.
    pub(super) fn following(areas: &[Area], picture: Pair, frame: Pair) -> Self {
        let scale =
            fitting([picture[0], 0.0], frame).min(0.85).max(fitting(picture, frame)).max(LEGIBLE);
        let fits = |area: &&Area| {
            (0..2).all(|axis| (area.to[axis] - area.from[axis]) * scale <= frame[axis])
        };
        let Some(area) = areas.iter().find(fits).or(areas.last()) else {
            return Self::whole(picture, frame);
        };
        let origin = [0, 1].map(|axis| {
            let spare = frame[axis] - picture[axis] * scale;
            let centred = (frame[axis] - (area.from[axis] + area.to[axis]) * scale) / 2.0;
            if spare >= 0.0 { spare / 2.0 } else { centred.max(spare - MARGIN).min(MARGIN) }
        });
        Self { origin, scale }
    }

    /// Larger by `factor`, with the point `at` of the frame staying where it is.
    pub(super) fn zoomed(self, factor: f32, at: Pair) -> Self {
        let scale = (self.scale * factor).clamp(0.01, 4.0);
        let origin =
            [0, 1].map(|axis| at[axis] + (self.origin[axis] - at[axis]) * scale / self.scale);
        Self { origin, scale }
    }

    pub(super) fn moved(self, by: Pair) -> Self {
        Self { origin: [0, 1].map(|axis| self.origin[axis] + by[axis]), ..self }
    }

    /// How far a point of the picture is from the middle of the frame.
    pub(super) fn distance(self, point: Pair, frame: Pair) -> f32 {
        let off =
            |axis: usize| (self.origin[axis] + point[axis] * self.scale - frame[axis] / 2.0).abs();
        off(0) + off(1)
    }

    /// The view in which a point that has moved in the picture has not moved in the frame.
    pub(super) fn held(self, before: Pair, after: Pair) -> Self {
        self.moved([0, 1].map(|axis| (before[axis] - after[axis]) * self.scale))
    }

    /// The nearest view that shows some of an area.
    pub(super) fn showing(self, area: Area, frame: Pair) -> Self {
        self.moved([0, 1].map(|axis| {
            let [from, to] =
                [area.from, area.to].map(|own| self.origin[axis] + own[axis] * self.scale);
            let is_out = to < 2.0 * MARGIN || from > frame[axis] - 2.0 * MARGIN;
            if is_out { (frame[axis] - MARGIN - to).min(0.0).max(MARGIN - from) } else { 0.0 }
        }))
    }

    pub(super) fn style(self) -> String {
        let [x, y] = self.origin.map(|own| own as i32);
        format!("transform:translate({x}px,{y}px) scale({}e-3)", (self.scale * 1e3) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn following_brings_a_far_state_into_the_frame_at_a_legible_size() {
        let state = Area { from: [2800.0, 1900.0], to: [2950.0, 1980.0] };
        let view = Viewport::following(&[state], [3000.0, 2000.0], [400.0, 300.0]);
        assert_eq!(view.scale, LEGIBLE);
        for (axis, length) in [400.0, 300.0].into_iter().enumerate() {
            assert!(view.origin[axis] + state.from[axis] * view.scale >= 0.0);
            assert!(view.origin[axis] + state.to[axis] * view.scale <= length);
        }
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let view = Viewport { origin: [10.0, 20.0], scale: 1.0 }.zoomed(2.0, [110.0, 120.0]);
        assert_eq!(view, Viewport { origin: [-90.0, -80.0], scale: 2.0 });
    }
}
