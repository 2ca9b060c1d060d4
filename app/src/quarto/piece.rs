//! A piece as SVG markup, with its foot at the origin.

use turnchart_quarto::Piece;

use super::camera::Camera;
use crate::shapes::Short;

/// The gradient that rounds a piece, and the hatching that tells blue from red without colour.
pub const DEFINITIONS: &str = "<defs><linearGradient id='turned'>\
    <stop stop-opacity='.14'/><stop offset='.28' stop-opacity='0'/><stop offset='1' stop-opacity='.4'/>\
    </linearGradient><pattern id='blue' width='7' height='7' patternUnits='userSpaceOnUse' patternTransform='rotate(45)'>\
    <path d='M0 0h7v7H0z' fill='#1f6fe0'/><path d='M0 0h2v7H0z' fill='#8dbcff'/></pattern></defs>";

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

pub fn name(piece: Piece, is_quadri: bool) -> String {
    let words = if is_quadri {
        [("yellow", "white"), ("red", "blue"), ("circle", "rectangle"), ("hollow", "full")]
    } else {
        [("tall", "short"), ("dark", "light"), ("round", "square"), ("hollow", "full")]
    };
    let has = [piece.is_tall(), piece.is_dark(), piece.is_round(), piece.is_hollow()];
    [0, 1, 2, 3].map(|index| if has[index] { words[index].0 } else { words[index].1 }).join(" ")
}

pub fn markup(piece: Piece, look: Look) -> String {
    let shapes = match look {
        Look::Solid(camera) => solid(piece, camera),
        Look::Flat => flat(piece),
        Look::Quadri => return tile(piece),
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

fn tile(piece: Piece) -> String {
    let (ground, colour) = (
        if piece.is_tall() { "yellow" } else { "white" },
        if piece.is_dark() { "red" } else { "blue" },
    );
    let shape = |class: &str, inset: i32| {
        let (x, y) =
            if piece.is_round() { (26 - inset, 26 - inset) } else { (27 - inset, 21 - inset) };
        let radius = if piece.is_round() { x } else { 2 };
        format!(
            "<rect class='{class}' x='-{x}' y='-{y}' width='{}' height='{}' rx='{radius}'/>",
            2 * x,
            2 * y
        )
    };
    // Yellow tiles have a seam, so that nothing is told by colour alone.
    let seam = if piece.is_tall() { figure("seam", 34, false) } else { String::new() };
    let hole = if piece.is_hollow() { shape(ground, 11) } else { String::new() };
    format!(
        "<g class='tile'><rect class='{ground} rim' x='-40' y='-40' width='80' height='80' rx='9'/>{seam}{}{hole}</g>",
        shape(colour, 0)
    )
}
