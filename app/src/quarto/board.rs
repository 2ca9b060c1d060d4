//! The board, the pieces on it, and the ways to turn it.

use leptos::ev::PointerEvent;
use turnchart::prelude::*;
use turnchart_quarto::{Move, Quarto, Square};

use super::camera::{BOARD_RADIUS, Camera, centre};
use super::marks;
use super::piece::{self, Look};
use super::supply::Pieces;
use crate::shapes::{Short, classes, drawn, fixed, group, live, marked, patch, spoken};
use crate::supply::{self, Stock, Supply};
use crate::turning::Turning;
use crate::verdict::plates;

/// The middle of the board in the picture.
const MIDDLE: (f32, f32) = (300.0, 346.0);

#[derive(Clone, Copy)]
struct Scene {
    table: Table<Quarto>,
    look: Memo<Look>,
    /// Whether the board was turned since the last move. Its piece must then not arrive again.
    was_turned: Memo<bool>,
}

pub fn board(table: Table<Quarto>) -> impl IntoView {
    let is_quadri = untrack(|| super::is_quadri(&table.view()));
    let turning = Turning::new(Camera::START, "quarto-view", table.is_live() && !is_quadri);
    let look = Memo::new(move |_| match () {
        () if is_quadri => Look::Quadri,
        () if turning.is_flat() => Look::Flat,
        () => Look::Solid(turning.angle.get()),
    });
    let camera = move || look.get().camera();
    let settled = Memo::new(move |_| {
        table.latest();
        turning.angle.get_untracked()
    });
    let was_turned = Memo::new(move |_| turning.angle.get() != settled.get());
    let scene = Scene { table, look, was_turned };
    let controls = (table.is_live() && !is_quadri)
        .then(|| turning.controls(table, [(32, 552), (568, 552)], 29));
    let pieces = Pieces::new(look);
    let supply = Supply::new(table, pieces);
    let won = table.watch(|game| {
        let line = game.completed_lines().next()?;
        Some(line.into_iter().filter_map(|square| game.piece_on(square)).collect::<Vec<_>>())
    });
    let top = move || match won.get() {
        Some(four) => {
            let words = format!("All four: {}", piece::shared(&four, is_quadri));
            let said = words.clone();
            let plates = move || plates(four.iter().map(|&own| pieces.in_pool(own)), &words);
            (drawn(plates), spoken(move || said.clone())).into_any()
        }
        None => supply.trays(),
    };
    let placed = move || {
        format!(
            "transform:translate({}px,{}px) scale({}e-2)",
            MIDDLE.0 as i32,
            MIDDLE.1 as i32,
            Short(camera().zoom() * 100.0)
        )
    };
    let frame = match () {
        () if !table.is_cover() => "0 0 600 784",
        () if is_quadri => "72 118 456 456",
        () => "22 68 556 556",
    };
    view! {
        <svg viewBox=frame class=live(move || classes(&[("quarto", true), ("flat", camera() == Camera::ABOVE), ("quadri", is_quadri)]))>
            {fixed(if is_quadri { crate::tile::DEFINITIONS } else { piece::DEFINITIONS }.to_owned())}
            {(!table.is_cover()).then_some(top)}
            <g style=live(placed) on:pointerdown=move |event: PointerEvent| turning.drag(&event)>
                {drawn(move || slab(camera(), table.is_cover()))}
                <g transform=live(move || camera().ground())>
                    {drawn(move || marks::winning(&table.view()))}
                    {Square::all().map(|square| scene.circle(square)).collect_view()}
                    {fixed(untrack(|| marks::picked(&table.view())))}
                </g>
                {(0..16).map(|depth| scene.standing(depth)).collect_view()}
            </g>
            {controls}
            {(!table.is_cover()).then(|| supply.pool())}
            <Carried table>{supply.lifted()}</Carried>
        </svg>
    }
}

/// The board itself, with upright letters and numbers wherever it is turned.
fn slab(camera: Camera, is_cover: bool) -> String {
    let is_flat = camera == Camera::ABOVE;
    let mut shapes = if is_flat {
        "<rect class='slab' x='-226' y='-226' width='452' height='452' rx='22'/>".to_owned()
    } else {
        let (ground, up) = camera.shortening();
        let [across, down, thick] = [BOARD_RADIUS, BOARD_RADIUS * ground, 24.0 * up].map(Short);
        format!(
            "<path class='slab-side' d='M-{across} 0v{thick}A{across} {down} 0 0 0 {across} {thick}V0z'/>\
             <ellipse class='slab' rx='{across}' ry='{down}'/>\
             <ellipse class='inlay' rx='262' ry='{}'/>",
            Short(262.0 * ground)
        )
    };
    for (index, along) in
        [-150.0f32, -50.0, 50.0, 150.0].into_iter().enumerate().filter(|_| !is_cover)
    {
        let (along, out) = match () {
            () if is_flat => (along, 210.0),
            () if along.abs() > 100.0 => (along * 0.86, 208.0),
            () => (along, 220.0),
        };
        for (name, at) in [(b'a' + index as u8, (along, out)), (b'1' + index as u8, (-out, -along))]
        {
            let (x, y) = camera.project(at);
            shapes += &format!(
                "<text class='coordinate' x='{}' y='{}'>{}</text>",
                Short(x),
                Short(y + 6.0),
                name as char
            );
        }
    }
    shapes
}

impl Scene {
    fn circle(self, square: Square) -> AnyView {
        let Self { table, look, .. } = self;
        let (on, (x, y)) = (table.watch(move |game| game.piece_on(square)), centre(square));
        let wins =
            table.watch(move |game| game.completed_lines().flatten().any(|own| own == square));
        let label = move || {
            let what = on.get().map_or("empty".to_owned(), |own| {
                piece::name(own, look.get_untracked() == Look::Quadri)
            });
            format!("{square}, {what}{}", if wins.get() { ", in the winning line" } else { "" })
        };
        let circle = view! {
            <Target table label play=Move::Place(square) class="circle">
                {patch(x as i32 - 44, y as i32 - 44, 88, 88, 44)}
            </Target>
        };
        marked("wins", move || wins.get(), circle.into_any())
    }

    /// Whatever stands on the square that is `depth` from the farthest.
    fn standing(self, depth: usize) -> AnyView {
        let Self { table, look, was_turned } = self;
        let camera = move || look.get().camera();
        let square = Memo::new(move |_| camera().far_to_near()[depth]);
        let on = table.watch(move |game| game.piece_on(square.get()));
        let held = table.watch(Quarto::held);
        let is_pointed =
            move || table.may_move() && table.pointed() == Some(Move::Place(square.get()));
        let class = live(move || {
            let has_arrived = table.latest().last() == Some(&Move::Place(square.get()));
            classes(&[
                ("standing", true),
                ("ghost", on.get().is_none()),
                ("arrive", has_arrived && table.is_live() && !was_turned.get()),
            ])
        });
        let style = live(move || {
            let (x, y) = camera().project(centre(square.get()));
            let (from_x, from_y) = supply::tray_foot(untrack(|| table.view().seat()));
            let [from_x, from_y] = [from_x - MIDDLE.0 - x, from_y - MIDDLE.1 - y].map(Short);
            on.track();
            format!(
                "transform:translate({}px,{}px);--from:{from_x}px {from_y}px",
                Short(x),
                Short(y)
            )
        });
        let shapes = drawn(move || {
            let shown = on.get().or_else(|| held.get().filter(|_| is_pointed()));
            shown.map(|own| piece::markup(own, look.get())).unwrap_or_default()
        });
        // A piece covers other circles than its own, and a click on it is meant for none of those.
        let plays = Signal::derive(move || Some(Move::Place(square.get())));
        view! { <Target table label="" plays twin=true>{group(class, style, shapes)}</Target> }
            .into_any()
    }
}
