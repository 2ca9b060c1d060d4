//! Writes a laid-out scene as SVG.

use turnchart_chart::{Kind, StateId, TransitionId};

use crate::caption::{self, MARGIN, Paragraph, Role, SYMBOL};
use crate::geometry::{Point, Px, Rect, Size};
use crate::layout::Layout;
use crate::markup::{Escaped, put};
use crate::scene::{Hub, LABEL_MARGIN, Purpose, Scene, Shown};
use crate::{Mark, Options, style};

/// The room around the root's box, for its outline.
const BORDER: Px = 2;
const RADIUS: Px = 8;
const HEAD: Px = 7;
const LEGEND: Size = Size { width: 250, height: 44 };
/// A path longer than this is left out: every state below a huge name would repeat it.
const LONGEST_PATH: usize = 4096;

struct Painter<'a> {
    scene: &'a Scene<'a>,
    layout: &'a Layout,
    options: &'a Options,
    out: String,
}

pub(crate) fn paint(scene: &Scene, layout: &Layout, options: &Options) -> String {
    let mut painter = Painter { scene, layout, options, out: String::new() };
    let mut marks = options.states.values().chain(options.transitions.values());
    let legend = marks.any(|mark| matches!(mark, Mark::Covered | Mark::Missed));
    let root = layout.states[0].size;
    let extra = if legend { LEGEND } else { Size::default() };
    let width = root.width.max(extra.width) + 2 * BORDER;
    let height = root.height + extra.height + 2 * BORDER;
    // An image's parts are hidden from a screen reader, and the buttons must not be.
    let role = if options.embedded { "group" } else { "img" };
    put!(
        painter.out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"tc-chart\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"{role}\" \
         aria-label=\"Statechart of {}\">\n<style>{}</style>\n",
        Escaped(scene.chart.id()),
        style::sheet(options.embedded),
    );
    for (id, shown) in scene.shown() {
        painter.state(id, shown);
    }
    for (hub, &rect) in scene.hubs.iter().zip(&layout.hubs) {
        painter.arrow(hub, placed(rect));
    }
    if legend {
        painter.legend(root.height + BORDER);
    }
    painter.out + "</svg>\n"
}

fn placed(rect: Rect) -> Rect {
    rect.moved(Point { x: BORDER, y: BORDER })
}

impl Painter<'_> {
    fn state(&mut self, id: StateId, shown: &Shown) {
        let chart = self.scene.chart;
        let (state, rect) = (&chart[id], placed(self.layout.states[id.index()]));
        let kind = match state.kind {
            Kind::Compound => "compound",
            Kind::Parallel => "parallel",
            Kind::Final => "final",
            Kind::History | Kind::DeepHistory => "history",
            _ => "atomic",
        };
        put!(self.out, "<g class=\"tc-state tc-{kind}");
        let region = state.parent.is_some_and(|parent| chart[parent].kind == Kind::Parallel);
        let classes = [
            self.options.states.get(&id).map(|mark| mark.class()),
            Some(if shown.open { "tc-open" } else { "tc-shut" }),
            (shown.open && chart.lineage(id).count() % 2 == 1).then_some("tc-even"),
            (region && !state.kind.is_history()).then_some("tc-region"),
            state.parent.is_none().then_some("tc-root"),
        ];
        classes.into_iter().flatten().for_each(|class| put!(self.out, " {class}"));
        put!(self.out, "\" data-state-id=\"{}\">", id.index());

        let length: usize = chart.lineage(id).map(|state| chart[state].name.len()).sum();
        let named = state.parent.is_some() && length - chart.id().len() <= LONGEST_PATH;
        let path = named.then(|| format!(" data-path=\"{}\"", Escaped(&chart.path(id))));
        let radius = if state.kind.is_history() { 2 * RADIUS } else { RADIUS };
        self.rect("tc-box", rect, radius, &path.unwrap_or_default());
        if state.kind == Kind::Final {
            self.rect("tc-ring", rect.inset(3), RADIUS - 3, "");
        }
        if shown.open {
            let (Rect { corner: Point { x, y }, size }, r) = (rect.inset(1), RADIUS - 1);
            let (across, down) = (size.width - 2 * r, shown.heading.size.height - 1 - r);
            put!(self.out, "<path class=\"tc-band\" d=\"M{x} {}", y + r + down);
            put!(self.out, "v-{down}q0-{r} {r}-{r}h{across}q{r} 0 {r} {r}v{down}z\"/>");
        }
        self.heading(id, shown, rect);
        self.out += "</g>\n";
    }

    fn heading(&mut self, id: StateId, shown: &Shown, rect: Rect) {
        let (heading, kind) = (&shown.heading, self.scene.chart[id].kind);
        let spare = if shown.open { 0 } else { rect.size.height - heading.size.height };
        let indent = self.layout.indents[id.index()];
        let mut at =
            rect.corner.plus(Point { x: MARGIN.width + indent, y: MARGIN.height + spare / 2 });
        let mut name = at;
        let symbol = |at: Point| at.plus(Point { x: 7, y: Role::Name.line_height() / 2 });
        if heading.toggle {
            self.toggle(id, shown.folded, symbol(name));
            name.x += SYMBOL;
        }
        if caption::has_symbol(kind) {
            self.symbol(kind, symbol(name));
            name.x += SYMBOL;
        }
        if !shown.open && name == at && heading.paragraphs.len() == 1 {
            return self.text(
                &heading.paragraphs[0],
                Point { x: rect.centre().x, ..at },
                " tc-middle",
            );
        }
        for paragraph in &heading.paragraphs {
            if let Some(transition) = paragraph.transition {
                self.open_transition(transition, "");
                let size = Size { width: paragraph.size.width + 6, ..paragraph.size };
                self.rect("tc-row", Rect { corner: Point { x: at.x - 3, ..at }, size }, 3, "");
            }
            self.text(paragraph, if paragraph.role == Role::Name { name } else { at }, "");
            if paragraph.transition.is_some() {
                self.out += "</g>";
            }
            at.y += paragraph.size.height;
        }
    }

    fn toggle(&mut self, id: StateId, folded: bool, Point { x, y }: Point) {
        if self.options.embedded {
            put!(
                self.out,
                "<g class=\"tc-fold\" data-fold=\"{}\" role=\"button\" tabindex=\"0\" \
                 aria-expanded=\"{}\" aria-label=\"{} {}\">\
                 <rect x=\"{}\" y=\"{}\" width=\"30\" height=\"30\" rx=\"6\"/>",
                id.index(),
                !folded,
                if folded { "Unfold" } else { "Fold" },
                Escaped(&self.scene.chart[id].name),
                x - 17,
                y - 15,
            );
        }
        let chevron = if folded { "m-3-5l5 5l-5 5" } else { "m-6-2l5 5l5-5" };
        put!(self.out, "<path class=\"tc-sign\" d=\"M{x} {y}{chevron}\"/>");
        if self.options.embedded {
            self.out += "</g>";
        }
    }

    fn symbol(&mut self, kind: Kind, Point { x, y }: Point) {
        let (radius, strokes) = match kind {
            Kind::Final => (6, ""),
            Kind::History => (8, "m-3-4v8m6-8v8m-6-4h6"),
            Kind::DeepHistory => (8, "m-5-3v7m4-7v7m-4-3.5h4m4.5-4v4m-1.7-3l3.4 2m0-2l-3.4 2"),
            _ => (0, "m-7-3h13m-3-2.5l3 2.5l-3 2.5m-10 4.5h13m-3-2.5l3 2.5l-3 2.5"),
        };
        if radius > 0 {
            put!(self.out, "<circle class=\"tc-sign\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>");
        }
        if strokes.is_empty() {
            self.dot(Point { x, y }, 3);
        } else {
            put!(self.out, "<path class=\"tc-sign\" d=\"M{x} {y}{strokes}\"/>");
        }
    }

    fn open_transition(&mut self, id: TransitionId, class: &str) {
        put!(self.out, "<g class=\"tc-transition{class}");
        if let Some(mark) = self.options.transitions.get(&id) {
            put!(self.out, " {}", mark.class());
        }
        put!(self.out, "\" data-transition-id=\"{}\">", id.index());
        let description = &self.scene.chart[id].description;
        if !description.is_empty() {
            put!(self.out, "<title>{}</title>", Escaped(description));
        }
    }

    fn arrow(&mut self, hub: &Hub, rect: Rect) {
        match hub.purpose {
            Purpose::Transition(id) => {
                let prompted = hub.label[0].role == Role::Event;
                self.open_transition(
                    id,
                    if prompted { " tc-label" } else { " tc-label tc-unprompted" },
                );
            }
            Purpose::Initial => self.out += "<g class=\"tc-initial\">",
            Purpose::Fallback => self.out += "<g class=\"tc-fallback\">",
        }
        for leg in hub.legs.clone() {
            let corners = self.layout.legs[leg].iter();
            let mut corners: Vec<Point> =
                corners.map(|point| point.plus(Point { x: BORDER, y: BORDER })).collect();
            let to_target = self.scene.legs[leg].to_target;
            if hub.purpose == Purpose::Fallback {
                // It has no label to hide the joint.
                corners.insert(0, rect.centre());
                corners.dedup();
            }
            if !to_target {
                corners.reverse();
            }
            self.line(&corners, to_target);
        }
        match hub.purpose {
            Purpose::Transition(_) => self.rect("tc-chip", rect, 6, ""),
            Purpose::Initial => self.dot(rect.centre(), 5),
            Purpose::Fallback => {}
        }
        let spare = rect.size.height - hub.size.height;
        let mut at =
            Point { x: rect.centre().x, y: rect.corner.y + LABEL_MARGIN.height + spare / 2 };
        for paragraph in &hub.label {
            self.text(paragraph, at, "");
            at.y += paragraph.size.height;
        }
        self.out += "</g>\n";
    }

    /// A line with rounded corners, and perhaps an arrowhead at its end.
    fn line(&mut self, corners: &[Point], pointed: bool) {
        let &[start, .., tip] = corners else { return };
        put!(self.out, "<path class=\"tc-arrow\" d=\"M{} {}", start.x, start.y);
        for turn in corners.windows(3) {
            let [from, at, to] = [turn[0], turn[1], turn[2]];
            let radius = (at.distance(from).min(at.distance(to)) / 2).min(6);
            let (a, b) = (at.toward(from, radius), at.toward(to, radius));
            put!(self.out, "L{} {}Q{} {} {} {}", a.x, a.y, at.x, at.y, b.x, b.y);
        }
        let base = tip.toward(corners[corners.len() - 2], if pointed { HEAD } else { 0 });
        put!(self.out, "L{} {}\"/>", base.x, base.y);
        if pointed {
            let (x, y) = ((tip.y - base.y).abs() * 4 / HEAD, (tip.x - base.x).abs() * 4 / HEAD);
            put!(self.out, "<path class=\"tc-head\" d=\"M{} {}", tip.x, tip.y);
            put!(self.out, "L{} {}L{} {}Z\"/>", base.x - x, base.y - y, base.x + x, base.y + y);
        }
    }

    fn dot(&mut self, Point { x, y }: Point, radius: Px) {
        put!(self.out, "<circle class=\"tc-dot\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>");
    }

    fn rect(&mut self, class: &str, rect: Rect, radius: Px, attributes: &str) {
        let Rect { corner: Point { x, y }, size: Size { width, height } } = rect;
        put!(self.out, "<rect class=\"{class}\"{attributes} x=\"{x}\" y=\"{y}\" ");
        put!(self.out, "width=\"{width}\" height=\"{height}\" rx=\"{radius}\"/>");
    }

    /// A paragraph whose first line's top is at `at`.
    fn text(&mut self, paragraph: &Paragraph, Point { x, y }: Point, class: &str) {
        let (role, step) = (paragraph.role, paragraph.role.line_height());
        let y = y + (step + role.font().size * 3 / 4) / 2;
        put!(self.out, "<text class=\"{}{class}\" x=\"{x}\" y=\"{y}\">", role.class());
        if let [only] = &paragraph.lines[..] {
            put!(self.out, "{}", Escaped(only));
        } else {
            for (line, y) in paragraph.lines.iter().zip((y..).step_by(step as usize)) {
                put!(self.out, "<tspan x=\"{x}\" y=\"{y}\">{}</tspan>", Escaped(line));
            }
        }
        self.out += "</text>";
    }

    fn legend(&mut self, top: Px) {
        let size = Size { width: 110, height: 26 };
        for (x, mark, words) in [(2, Mark::Covered, "reached"), (124, Mark::Missed, "not reached")]
        {
            put!(self.out, "<g class=\"tc-legend tc-state tc-shut {}\">", mark.class());
            let rect = Rect { corner: Point { x, y: top + 12 }, size };
            self.rect("tc-box", rect, RADIUS, "");
            let Point { x, y } = rect.centre().plus(Point { x: 0, y: 4 });
            put!(
                self.out,
                "<text class=\"tc-detail tc-middle\" x=\"{x}\" y=\"{y}\">{words}</text></g>\n"
            );
        }
    }
}
