//! A piece as SVG markup, with its foot at the origin.

use turnchart_quarto::Piece;

use super::camera::Camera;
use crate::shapes::Short;
use crate::tile;

/// The gradient that rounds a piece.
pub const DEFINITIONS: &str = "<defs><linearGradient id='turned'>\
    <stop stop-opacity='.14'/><stop offset='.28' stop-opacity='0'/><stop offset='1' stop-opacity='.4'/>\
    </linearGradient></defs>";

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Solid(Camera),
    /// From above, where a tall piece is a large one.
    Flat,
    Quadri,
}

impl Look {
    pub fn camera(self) -> Camera {
        if let Self::Solid(camera) = self { camera } else { Camera::ABOVE }
    }
}

fn attributes(piece: Piece, is_quadri: bool) -> [&'static str; 4] {
    let words = if is_quadri {
        [("yellow", "white"), ("red", "blue"), ("circle", "rectangle"), ("hollow", "full")]
    } else {
        [("tall", "short"), ("dark", "light"), ("round", "square"), ("hollow", "full")]
    };
    let has = [piece.is_tall(), piece.is_dark(), piece.is_round(), piece.is_hollow()];
    [0, 1, 2, 3].map(|index| if has[index] { words[index].0 } else { words[index].1 })
}

pub fn name(piece: Piece, is_quadri: bool) -> String {
    attributes(piece, is_quadri).join(" ")
}

/// What some pieces all are: "tall and hollow".
pub fn shared(pieces: &[Piece], is_quadri: bool) -> String {
    let mut all = pieces.iter().map(|&own| attributes(own, is_quadri));
    let mut shared = all.next().map(Vec::from).unwrap_or_default();
    all.for_each(|own| shared.retain(|word| own.contains(word)));
    shared.join(" and ")
}

pub fn markup(piece: Piece, look: Look) -> String {
    let shapes = match look {
        Look::Solid(camera) => solid(piece, camera),
        Look::Flat => flat(piece),
        Look::Quadri => {
            return tile::markup([
                piece.is_tall(),
                piece.is_dark(),
                piece.is_round(),
                piece.is_hollow(),
                false,
                false,
            ]);
        }
    };
    format!("<g class='piece {}'>{shapes}</g>", if piece.is_dark() { "dark" } else { "light" })
}

fn solid(piece: Piece, camera: Camera) -> String {
    let (ground, up) = camera.shortening();
    let height = up * if piece.is_tall() { 92.0 } else { 42.0 };
    let oval = |class: &str, radius: f32, x: f32, y: f32| {
        let [x, y, across, down] = [x, y, radius, radius * ground].map(Short);
        format!("<ellipse class='{class}' cx='{x}' cy='{y}' rx='{across}' ry='{down}'/>")
    };
    let mut shapes = oval("shadow", 35.0, 4.0, 2.0);
    if piece.is_round() {
        let (rise, down) = (Short(height), Short(29.0 * ground));
        let side = format!("M-29-{rise}V0A29 {down} 0 0 0 29 0v-{rise}z");
        shapes += &format!("<path class='side' d='{side}'/><path fill='url(#turned)' d='{side}'/>");
        shapes += &oval("top", 29.0, 0.0, -height);
    } else {
        let corners = [(-25.0, -25.0), (-25.0, 25.0), (25.0, 25.0), (25.0, -25.0)]
            .map(|own| camera.project(own));
        let mut top = String::new();
        for (index, &(x, y)) in corners.iter().enumerate() {
            let (next_x, next_y) = corners[(index + 1) % 4];
            top += &format!("{},{} ", Short(x), Short(y - height));
            // The corners go anticlockwise, so a face that runs to the right looks at the viewer.
            if next_x > x {
                // The light comes from the left.
                let shade = Short(0.13 + 0.22 * (y - next_y) / (50.0 * ground));
                let [x, y, next_x, next_y, height] = [x, y, next_x, next_y, height].map(Short);
                let face =
                    format!("M{x} {y}L{next_x} {next_y}v-{height}L{x} {}z", Short(y.0 - height.0));
                shapes += &format!(
                    "<path class='side' d='{face}'/><path fill='#000' opacity='{shade}' d='{face}'/>"
                );
            }
        }
        shapes += &format!("<polygon class='top' points='{top}'/>");
    }
    if piece.is_hollow() {
        shapes += &oval("hole", 16.0, 0.0, -height);
    }
    shapes
}

/// A square or a circle, of `half` its width.
fn figure(class: &str, half: i32, is_round: bool) -> String {
    let (side, radius) = (2 * half, if is_round { half } else { 3 });
    format!(
        "<rect class='{class}' x='-{half}' y='-{half}' width='{side}' height='{side}' rx='{radius}'/>"
    )
}

fn flat(piece: Piece) -> String {
    let half = if piece.is_tall() { 35 } else { 23 } - if piece.is_round() { 0 } else { 3 };
    let hole = if piece.is_hollow() { figure("hole", half / 2, true) } else { String::new() };
    figure("top", half, piece.is_round()) + &hole
}
