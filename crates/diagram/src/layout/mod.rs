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
mod rows;

use std::ops::Range;

use turnchart_chart::StateId;

use self::inside::{Inside, Task};
use self::rank::Plan;
use crate::Flows;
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
    /// The flow of each state that has an inside.
    pub flows: Flows,
}

impl Layout {
    fn crossings(&self) -> usize {
        // Each straight piece as where it stands and what it spans, for those down and across.
        let [down, across] = [Flow::Down, Flow::Right].map(|flow| {
            let pieces = self.legs.iter().flat_map(|corners| corners.windows(2));
            let pieces = pieces.map(|ends| (flow.turn(ends[0]), flow.turn(ends[1])));
            let pieces = pieces.filter(|(a, b)| a.x == b.x);
            pieces.map(|(a, b)| (a.x, a.y.min(b.y) + 1..a.y.max(b.y))).collect::<Vec<_>>()
        });
        let crossed = |(x, ys): &(Px, Range<Px>)| {
            across.iter().filter(|(y, xs)| xs.contains(x) && ys.contains(y)).count()
        };
        down.iter().map(crossed).sum()
    }
}

/// How hard the heuristics try. It falls as charts grow, to keep the time in line with their size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    /// Several arrangements and orders are tried, and the best is kept.
    Thorough,
    Plain,
    /// Everything flows down.
    Hasty,
}

/// The shapes that the states inside are asked to come near, one for each arrangement.
const SHAPES: [Size; 4] = [
    Size { width: 3, height: 2 },
    Size { width: 5, height: 2 },
    Size { width: 2, height: 3 },
    Size { width: 5, height: 1 },
];

pub(crate) fn arrange(scene: &Scene, frame: Size, kept: &Flows) -> Layout {
    let plans = rank::plan(scene);
    let gates: usize = plans.iter().map(|plan| plan.through.len()).sum();
    let effort = match scene.states.len() + scene.legs.len() + gates {
        ..=400 => Effort::Thorough,
        401..=4000 => Effort::Plain,
        _ => Effort::Hasty,
    };
    let task = Task { scene, plans: &plans, hints: &[], effort, kept };
    let mut insides = Insides::new(&task, SHAPES[0], frame);
    let (mut shape, mut best) = (SHAPES[0], assemble(&task, &insides));
    if effort != Effort::Thorough {
        return best;
    }
    for other in SHAPES.into_iter().skip(1).filter(|_| kept.0.is_empty()) {
        if insides.reshape(&task, other, frame) {
            let layout = assemble(&task, &insides);
            if misfit(layout.states[0].size, frame) < misfit(best.states[0].size, frame) {
                (shape, best) = (other, layout);
            }
        }
    }
    // The gates were ordered with no knowledge of what lies outside. Now that is known.
    let crossings = best.crossings();
    if crossings > 0 && plans.iter().any(|plan| plan.through.len() > 1) {
        let hints = origins(scene, &plans, &best);
        let task = Task { hints: &hints, ..task };
        let informed = assemble(&task, &Insides::new(&task, shape, frame));
        if informed.crossings() < crossings {
            return informed;
        }
    }
    best
}

/// For each hub, where its arrow comes from: the gate nearest to the hub, or else its source.
fn origins(scene: &Scene, plans: &[Plan], layout: &Layout) -> Vec<Point> {
    let origin = |leg: usize| {
        let (source, corners) = (scene.legs[leg].state, &layout.legs[leg]);
        let passes = |parent: StateId| plans[parent.index()].through.iter().any(|own| own.0 == leg);
        let gate = corners.get(2).or(corners.last()).copied();
        let gate = gate.filter(|_| scene.chart[source].parent.is_some_and(passes));
        gate.unwrap_or(layout.states[source.index()].centre())
    };
    scene.hubs.iter().map(|hub| origin(hub.legs.start)).collect()
}

/// How badly a box fits a frame: how far it must shrink, and a little for the rest of its bulk.
fn misfit(size: Size, frame: Size) -> Px {
    let (across, down) = (size.width * frame.height, size.height * frame.width);
    4 * across.max(down) + across.min(down)
}

/// By state: its inside for each way that it may flow.
struct Insides(Vec<Option<Ways>>);

struct Ways {
    insides: Vec<Inside>,
    /// A state that no leg enters need not flow as its parent does.
    own: Option<Flow>,
}

impl Insides {
    fn new(task: &Task, shape: Size, frame: Size) -> Self {
        let mut insides = Self(task.plans.iter().map(|_| None).collect());
        insides.reshape(task, shape, frame);
        insides
    }

    fn get(&self, state: StateId, parent: Flow) -> Option<&Inside> {
        let ways = self.0[state.index()].as_ref()?;
        ways.insides.get(ways.own.unwrap_or(parent) as usize)
    }

    /// Lets each state choose its flow to come near `shape`, and lays out again those around a
    /// state that changed. Says whether any did.
    fn reshape(&mut self, task: &Task, shape: Size, frame: Size) -> bool {
        let flows = &[Flow::Down, Flow::Right][..if task.effort == Effort::Hasty { 1 } else { 2 }];
        let mut changed = vec![false; self.0.len()];
        for (id, _) in task.scene.shown().rev().filter(|(_, shown)| shown.open) {
            let stale = task.scene.chart[id].children.iter().any(|child| changed[child.index()]);
            let kept = self.0[id.index()].take().filter(|_| !stale);
            let before = kept.as_ref().map(|ways| ways.own);
            let lay = || flows.iter().map(|&flow| task.lay(id, flow, self)).collect();
            let insides = kept.map_or_else(lay, |ways| ways.insides);
            let shape = if id == StateId::ROOT { frame } else { shape };
            // A turn moves everything inside. Only the root takes one, and only for a great gain.
            let turns =
                |inside: &Inside| task.kept.0.get(&id).is_some_and(|&own| own != inside.flow);
            let best = insides.iter().min_by_key(|inside| {
                let misfit = misfit(inside.content, shape) * if turns(inside) { 2 } else { 1 };
                (turns(inside) && id != StateId::ROOT, misfit)
            });
            let own = best.map(|best| best.flow).filter(|_| task.plan(id).through.is_empty());
            changed[id.index()] = before != Some(own);
            self.0[id.index()] = Some(Ways { insides, own });
        }
        changed[0]
    }
}

/// Moves every inside to its place in its parent, and joins the pieces of each leg.
fn assemble(task: &Task, insides: &Insides) -> Layout {
    let scene = task.scene;
    let mut layout = Layout {
        states: vec![Rect::default(); scene.states.len()],
        indents: vec![0; scene.states.len()],
        hubs: vec![Rect::default(); scene.hubs.len()],
        legs: vec![Vec::new(); scene.legs.len()],
        flows: Flows::default(),
    };
    layout.states[0].size = task.size(StateId::ROOT, insides.get(StateId::ROOT, Flow::Down));
    let mut flows = vec![Flow::Down; scene.states.len()];
    for (id, shown) in scene.shown() {
        let Some(inside) = insides.get(id, flows[id.index()]) else { continue };
        let outline = layout.states[id.index()];
        layout.indents[id.index()] = inside.indent;
        layout.flows.0.insert(id, inside.flow);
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
