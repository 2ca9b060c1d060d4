//! The layers under the camera: as large as fits, and so far apart that none hides another.

use turnchart_quadri::{Cell, Four};

use super::layout::Layout;
use crate::camera::Camera;
use crate::shapes::Short;

/// From the middle of one cell to that of the next.
const PITCH: f32 = 100.0;
/// The room on the screen for the labels: at each side, and below.
const LABELS: (f32, f32) = (30.0, 30.0);

type Point = (f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub struct Stack {
    layout: Layout,
    camera: Camera,
    /// Half of a layer's side, on the ground.
    half: f32,
    zoom: f32,
    /// From one layer to the next on the screen: across, and up.
    gap: Point,
}

impl Stack {
    pub fn new(layout: Layout, camera: Camera) -> Self {
        let half = f32::from(layout.size.side()) * PITCH / 2.0 + 8.0;
        let ((cos, sin), ground) = (camera.turned((1.0, 0.0)), camera.shortening().0);
        let width = 2.0 * half * (cos.abs() + sin.abs());
        // The longest upright line that a layer holds, and some air.
        let rise = 2.0 * half * ground / cos.abs().max(sin.abs()) + 36.0;
        let (columns, rows) =
            (f32::from(layout.abreast), f32::from(layout.size.layers() / layout.abreast));
        let across = (layout.stage.0 as f32 - (columns + 1.0) * LABELS.0) / (columns * width);
        let zoom =
            across.min((layout.stage.1 as f32 - LABELS.1) / (width * ground + (rows - 1.0) * rise));
        Self { layout, camera, half, zoom, gap: (width * zoom + LABELS.0, rise * zoom) }
    }

    /// Where a cell is on its layer.
    pub fn ground(side: u8, cell: Cell) -> Point {
        let middle = f32::from(side - 1) / 2.0;
        ((f32::from(cell.file()) - middle) * PITCH, (middle - f32::from(cell.rank())) * PITCH)
    }

    /// A point of a layer in the picture.
    fn project(self, layer: u8, point: Point) -> Point {
        let Layout { size, abreast, .. } = self.layout;
        let ((x, y), (middle_x, middle_y)) = (self.camera.project(point), self.layout.middle());
        let column = f32::from(layer % abreast) - f32::from(abreast - 1) / 2.0;
        let row = f32::from(layer / abreast) - f32::from(size.layers() / abreast - 1) / 2.0;
        (
            middle_x as f32 + column * self.gap.0 + x * self.zoom,
            middle_y as f32 - LABELS.1 / 2.0 + 4.0 - row * self.gap.1 + y * self.zoom,
        )
    }

    /// The SVG transform that lays a drawing on a layer.
    pub fn transform(self, layer: u8) -> String {
        let (x, y) = self.project(layer, (0.0, 0.0));
        format!(
            "translate({} {}) scale({}e-2) {}",
            Short(x),
            Short(y),
            Short(self.zoom * 100.0),
            self.camera.ground()
        )
    }

    fn corners(self) -> [Point; 4] {
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
            .map(|(x, y)| (x * self.half, y * self.half))
    }

    /// The slabs, and the posts between their corners.
    pub fn slabs(self) -> String {
        let (layers, half, up) =
            (self.layout.size.layers(), Short(self.half), self.camera.shortening().1);
        let post = |corner| segment(self.project(0, corner), self.project(layers - 1, corner));
        let posts = if self.camera == Camera::ABOVE {
            String::new()
        } else {
            self.corners().map(post).concat()
        };
        let slab = |class: &str, layer: u8, drop: f32| {
            let (side, at) = (Short(2.0 * half.0), self.transform(layer));
            format!(
                "<rect class='{class}' transform='translate(0 {}) {at}' x='-{half}' y='-{half}' width='{side}' height='{side}' rx='14'/>",
                Short(drop)
            )
        };
        let slabs = (0..layers).map(|layer| {
            slab("slab-side", layer, 14.0 * up * self.zoom) + &slab("slab", layer, 0.0)
        });
        format!("<path class='post' d='{posts}'/>") + &slabs.collect::<String>()
    }

    /// Each layer's number, and the files and ranks along the nearest edges of the lowest.
    pub fn labels(self) -> String {
        let (size, mut labels) = (self.layout.size, String::new());
        let mut label = |class: &str, (x, y): Point, text: &str| {
            labels += &format!(
                "<text class='{class}' x='{}' y='{}'>{text}</text>",
                Short(x),
                Short(y + 8.0)
            );
        };
        let is_flat = self.camera == Camera::ABOVE;
        let near = |edge: Point| if self.camera.turned(edge).1 > 0.01 { 1.0 } else { -1.0 };
        let (out, sides) = (self.half + 15.0 / self.zoom, (near((1.0, 0.0)), near((0.0, 1.0))));
        let lift = |(x, y): Point| (x, y + if is_flat { 0.0 } else { 8.0 });
        for cell in size.cells().filter(|cell| cell.layer() == 0 && cell.file() == cell.rank()) {
            let ((x, y), name) = (Self::ground(size.side(), cell), cell.to_string());
            label("coordinate", lift(self.project(0, (x, sides.1 * out))), &name[..1]);
            label("coordinate", lift(self.project(0, (sides.0 * out, y))), &name[1..2]);
        }
        for layer in (0..size.layers()).filter(|_| size.layers() > 1) {
            let corners = self.corners().map(|corner| self.project(layer, corner));
            let (x, y) = corners
                .into_iter()
                .fold(corners[0], |most, own| if own.0 > most.0 { own } else { most });
            label(
                "level",
                (x + 15.0, y + if is_flat { -12.0 } else { 0.0 }),
                &format!("/{}", layer + 1),
            );
        }
        labels
    }

    /// Strokes from each tile of a four to the next, which stop short of the tiles.
    pub fn joints(self, four: Four) -> String {
        let points = four
            .cells()
            .map(|cell| self.project(cell.layer(), Self::ground(self.layout.size.side(), cell)));
        let joint = |at: usize| {
            let ((x, y), (to_x, to_y)) = (points[at], points[(at + 1) % 4]);
            let (right, down) = (to_x - x, to_y - y);
            let (along, back) = self.camera.turned_back((right, down / self.camera.shortening().0));
            let part = (48.0 * self.zoom / along.abs().max(back.abs())).min(0.5);
            segment((x + right * part, y + down * part), (to_x - right * part, to_y - down * part))
        };
        format!(
            "<path class='winning' d='{}'/>",
            (0..3 + usize::from(four.is_square())).map(joint).collect::<String>()
        )
    }
}

fn segment((x, y): Point, (to_x, to_y): Point) -> String {
    format!("M{} {}L{} {}", Short(x), Short(y), Short(to_x), Short(to_y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_any_side_each_layer_is_on_the_stage_and_no_cell_is_behind_another_layer() {
        for (board, step) in ["2x2x2", "4x4", "4x4x2", "4x4x4"].into_iter().cycle().zip(0..400) {
            let camera = Camera::START.moved(step as f32 * 7.0, (step % 53 - 30) as f32);
            let layout = Layout::of(board.parse().unwrap(), false);
            let (stack, (middle_x, middle_y)) = (Stack::new(layout, camera), layout.middle());
            for (layer, corner) in
                (0..layout.size.layers()).flat_map(|layer| stack.corners().map(|own| (layer, own)))
            {
                let (x, y) = stack.project(layer, corner);
                let off =
                    [(x - middle_x as f32, layout.stage.0), (y - middle_y as f32, layout.stage.1)];
                assert!(
                    off.iter().all(|&(by, room)| 2.0 * by.abs() <= room as f32),
                    "{board}, {camera:?}"
                );
            }
            // Some way along the ground, the next layer is a whole side away.
            let (along, back) =
                camera.turned_back((0.0, stack.gap.1 / stack.zoom / camera.shortening().0));
            assert!(along.abs().max(back.abs()) > 2.0 * stack.half, "{board}, {camera:?}");
        }
    }
}
