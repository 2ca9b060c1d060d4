//! Gives every state, label and arrow its place.
//!
//! Each state's inside is laid out on its own, innermost first, and is then one rigid box to its
//! parent. A leg that crosses the state's border does so at a *gate*. Inside, the boxes and labels
//! stand in rows; a leg has a column of its own through each row that it passes, and turns only in
//! the channels between rows. So nothing can overlap, whatever the heuristics choose:
//!
//! | Module | Chooses |
//! |---|---|
//! | [`rank`] | the row of each child and hub |
//! | [`order`] | the order in each row, for few crossings |
//! | [`place`] | the positions in each row, for straight lines |
//! | [`ports`] | where the legs meet the boxes |
//! | [`channel`] | the heights at which legs turn |

mod channel;
mod graph;
mod inside;
mod order;
mod place;
mod ports;
mod rank;

use turnchart_chart::StateId;

use self::inside::{Inside, Task};
use self::rank::Plan;
use crate::geometry::{Flow, Point, Px, Rect, Side, Size};
use crate::scene::Scene;

/// Everything's place in the picture, whose corner is the root's.
pub(crate) struct Layout {
    /// By state.
    pub states: Vec<Rect>,
    /// By state: how far its heading stands aside from the arrows that come in at the top.
    pub indents: Vec<Px>,
    /// By hub.
    pub hubs: Vec<Rect>,
    /// By leg: its corners, from the hub to the state.
    pub legs: Vec<Vec<Point>>,
    crossings: usize,
}

/// Up to this many states and legs, several arrangements are tried and the best is kept.
const SMALL: usize = 260;
/// The shapes that the states inside are asked to come near, one for each arrangement.
const SHAPES: [Size; 4] = [
    Size { width: 3, height: 2 },
    Size { width: 5, height: 2 },
    Size { width: 2, height: 3 },
    Size { width: 5, height: 1 },
];

pub(crate) fn arrange(scene: &Scene, frame: Size) -> Layout {
    let plans = rank::plan(scene);
    let small = scene.states.len() + scene.legs.len() <= SMALL;
    let attempt = |shape, hints: &[Rect]| {
        let task = Task { scene, plans: &plans, hints, thorough: small };
        assemble(&task, &insides(&task, shape, frame))
    };
    let (mut shape, mut best) = (SHAPES[0], attempt(SHAPES[0], &[]));
    if !small {
        return best;
    }
    for other in SHAPES.into_iter().skip(1) {
        let layout = attempt(other, &[]);
        if misfit(layout.states[0].size, frame) < misfit(best.states[0].size, frame) {
            (shape, best) = (other, layout);
        }
    }
    // The gates were ordered with no knowledge of what lies outside. Now that is known.
    if best.crossings > 0 {
        let informed = attempt(shape, &best.hubs);
        if informed.crossings < best.crossings {
            return informed;
        }
    }
    best
}

/// How badly a box fits a frame: how far it must shrink, and a little for the rest of its bulk.
fn misfit(size: Size, frame: Size) -> Px {
    let (across, down) = (size.width * frame.height, size.height * frame.width);
    4 * across.max(down) + across.min(down)
}

/// Each state's inside, for each way that its parent may flow.
struct Insides(Vec<Vec<Inside>>);

impl Insides {
    fn get(&self, state: StateId, parent: Flow) -> Option<&Inside> {
        match self.0[state.index()].as_slice() {
            [only] => Some(only),
            both => both.get(parent as usize),
        }
    }
}

fn insides(task: &Task, shape: Size, frame: Size) -> Insides {
    let mut insides = Insides(task.plans.iter().map(|_| Vec::new()).collect());
    for (id, _) in task.scene.shown().rev().filter(|(_, shown)| shown.open) {
        let mut both =
            Vec::from([Flow::Down, Flow::Right].map(|flow| task.lay(id, flow, &insides)));
        // A state that no leg enters need not flow as its parent does.
        if task.plans[id.index()].through.is_empty() {
            let shape = if id == StateId::ROOT { frame } else { shape };
            let down = misfit(both[0].content, shape) <= misfit(both[1].content, shape);
            both.remove(usize::from(down));
        }
        insides.0[id.index()] = both;
    }
    insides
}

/// Moves every inside to its place in its parent, and joins the pieces of each leg.
fn assemble(task: &Task, insides: &Insides) -> Layout {
    let scene = task.scene;
    let mut layout = Layout {
        states: vec![Rect::default(); scene.states.len()],
        indents: vec![0; scene.states.len()],
        hubs: vec![Rect::default(); scene.hubs.len()],
        legs: vec![Vec::new(); scene.legs.len()],
        crossings: 0,
    };
    layout.states[0].size = task.size(StateId::ROOT, insides.get(StateId::ROOT, Flow::Down));
    let mut flows = vec![Flow::Down; scene.states.len()];
    for (id, shown) in scene.shown() {
        let Some(inside) = insides.get(id, flows[id.index()]) else { continue };
        let outline = layout.states[id.index()];
        layout.indents[id.index()] = inside.indent;
        layout.crossings += inside.crossings;
        for (child, rect) in scene.chart[id].children.iter().zip(&inside.children) {
            layout.states[child.index()] = rect.moved(outline.corner);
            flows[child.index()] = inside.flow;
        }
        for (&hub, rect) in shown.hubs.iter().zip(&inside.hubs) {
            layout.hubs[hub] = rect.moved(outline.corner);
        }
        for piece in &inside.pieces {
            let corners = &mut layout.legs[piece.leg];
            for point in &piece.points {
                extend(corners, point.plus(outline.corner));
            }
            // The parent may have stretched this state, and the border with it.
            if let (Some(Side::Bottom), Some(&end)) = (piece.border, corners.last()) {
                let (end, far) = (inside.flow.turn(end), inside.flow.turn(outline.far_corner()));
                extend(corners, inside.flow.turn(Point { x: end.x, y: far.y }));
            }
        }
    }
    layout
}

/// Adds a point to a line, which keeps only its corners.
fn extend(corners: &mut Vec<Point>, point: Point) {
    if let [.., a, b] = corners[..]
        && ((a.x == b.x && b.x == point.x) || (a.y == b.y && b.y == point.y))
    {
        corners.pop();
    }
    if corners.last() != Some(&point) {
        corners.push(point);
    }
}

impl Task<'_> {
    fn plan(&self, state: StateId) -> &Plan {
        &self.plans[state.index()]
    }
}
