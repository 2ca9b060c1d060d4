//! Quadri's tiles, 80 wide around the origin. Yellow ones have cut corners and blue is hatched, so
//! nothing is told by colour alone.

pub const DEFINITIONS: &str = "<defs><pattern id='blue' width='11' height='11' patternUnits='userSpaceOnUse' \
    patternTransform='rotate(45)'><path d='M0 0h11v11H0z' fill='#1f6fe0'/><path d='M0 0h4v11H0z' fill='#bcd9ff'/>\
    </pattern></defs>";

/// A tile's outline, `half` as wide to each side.
fn outline(class: &str, half: i32, is_cut: bool) -> String {
    let flat = if is_cut { half * 5 / 9 } else { half };
    format!(
        "<path class='{class}' d='M-{flat}-{half}H{flat}L{half}-{flat}V{flat}L{flat} {half}H-{flat}L-{half} {flat}V-{flat}z'/>"
    )
}

pub fn markup(
    [is_yellow, is_red, is_round, is_hollow, is_marked, is_bordered]: [bool; 6],
) -> String {
    let ground = if is_yellow { "yellow" } else { "white" };
    let figure = |class: &str, inset: i32| {
        let (x, y) = if is_round { (25 - inset, 25 - inset) } else { (26 - inset, 20 - inset) };
        let (width, height, radius) = (2 * x, 2 * y, if is_round { x } else { 1 });
        format!(
            "<rect class='{class}' x='-{x}' y='-{y}' width='{width}' height='{height}' rx='{radius}'/>"
        )
    };
    let parts = [
        Some(outline(&format!("{ground} rim"), 40, is_yellow)),
        is_bordered.then(|| outline("border", 37, is_yellow)),
        Some(figure(if is_red { "red" } else { "blue" }, 0)),
        is_hollow.then(|| figure(ground, 11)),
        is_marked.then(|| "<circle class='mark' cx='18' cy='-18' r='11'/>".to_owned()),
    ];
    format!("<g class='tile'>{}</g>", parts.into_iter().flatten().collect::<String>())
}
