//! Reads a picture back, and says what makes it hard to read.

use roxmltree::{Document, Node};
use turnchart_chart::{Chart, StateId, TransitionId};

/// Left, top, right and bottom. A piece of a line is a box with no width or no height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area([i64; 4]);

impl Area {
    fn between((x, y): (i64, i64), (u, v): (i64, i64)) -> Self {
        Self([x.min(u), y.min(v), x.max(u), y.max(v)])
    }

    fn of(rect: Node) -> Self {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(rect, name));
        Self([x, y, x + width, y + height])
    }

    fn overlaps(self, Self(b): Self) -> bool {
        let Self(a) = self;
        a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
    }

    fn holds(self, Self(b): Self) -> bool {
        let Self(a) = self;
        a[0] <= b[0] && a[1] <= b[1] && b[2] <= a[2] && b[3] <= a[3]
    }

    fn grown(self, by: i64) -> Self {
        Self([self.0[0] - by, self.0[1] - by, self.0[2] + by, self.0[3] + by])
    }

    fn has_on_border(self, point: (i64, i64)) -> bool {
        let point = Self::between(point, point);
        self.holds(point) && !self.grown(-1).holds(point)
    }
}

fn number(node: Node, name: &str) -> i64 {
    node.attribute(name).unwrap().parse().unwrap()
}

pub fn is(node: Node, class: &str) -> bool {
    node.attribute("class").is_some_and(|all| all.split(' ').any(|one| one == class))
}

fn parts<'a>(group: Node<'a, 'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    group.children().filter(move |&node| is(node, class))
}

pub fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

fn points(path: Node) -> Vec<(i64, i64)> {
    let numbers = path.attribute("d").unwrap().split(['M', 'L', 'Q', 'Z', ' ']);
    let numbers: Vec<i64> = numbers.filter_map(|number| number.parse().ok()).collect();
    numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The lines of a text, at Arial's mean width. The browser's tests measure real fonts.
fn lines(text: Node) -> Vec<Area> {
    let size = if is(text, "tc-name") { 14 } else { 11 };
    let centred = is(text, "tc-middle") || text.ancestors().any(|node| is(node, "tc-label"));
    let spans: Vec<Node> = text.children().filter(Node::is_element).collect();
    let line = |line: Node| {
        let width = words(line).trim_end().chars().count() as i64 * size * 45 / 100;
        let (x, y) = (number(line, "x") - if centred { width / 2 } else { 0 }, number(line, "y"));
        Area([x, y - size * 3 / 4, x + width, y + size / 4])
    };
    if spans.is_empty() { vec![line(text)] } else { spans.into_iter().map(line).collect() }
}

/// The first fault in a picture of `chart`.
pub fn judge(chart: &Chart, svg: &str) -> Result<(), String> {
    macro_rules! require {
        ($holds:expr, $($fault:tt)*) => {
            if !$holds {
                return Err(format!($($fault)*));
            }
        };
    }
    let document = Document::parse(svg).map_err(|error| error.to_string())?;
    let root = document.root_element();
    let mut boxes: Vec<(StateId, Area)> = Vec::new();
    let mut by_id = vec![None; chart.states().len()];
    let mut writing: Vec<Area> = Vec::new();
    for group in parts(root, "tc-state").filter(|group| group.has_attribute("data-state-id")) {
        let id = StateId::new(number(group, "data-state-id") as usize);
        let (area, path) = (Area::of(parts(group, "tc-box").next().unwrap()), chart.path(id));
        let page = Area([0, 0, number(root, "width"), number(root, "height")]);
        let parent = chart[id].parent.map_or(Some(page), |parent| by_id[parent.index()]);
        require!(parent.unwrap().holds(area.grown(1)), "{path} is not inside its parent");
        for &(other, theirs) in boxes.iter().filter(|&&(other, _)| !chart.contains(other, id)) {
            require!(!area.overlaps(theirs), "{path} overlaps {}", chart.path(other));
        }
        require!(!writing.iter().any(|text| text.overlaps(area)), "{path} covers a heading");
        for line in group.descendants().filter(|node| node.has_tag_name("text")).flat_map(lines) {
            require!(area.holds(line), "the text of {path} is cut off");
            writing.push(line);
        }
        boxes.push((id, area));
        by_id[id.index()] = Some(area);
    }
    let shown = |state| chart.lineage(state).find_map(|id| Some((id, by_id[id.index()]?))).unwrap();

    let mut pieces: Vec<(Area, String)> = Vec::new();
    for group in parts(root, "tc-transition") {
        let id = TransitionId::new(number(group, "data-transition-id") as usize);
        let (transition, name) = (&chart[id], chart.transition_label(id));
        let source = shown(transition.source);
        let targets: Vec<_> = transition.targets.iter().map(|&target| shown(target)).collect();
        let related =
            |state| targets.iter().chain([&source]).any(|end| chart.contains(state, end.0));

        let chip = Area::of(parts(group, "tc-chip").next().unwrap());
        let mut text = group.children().filter(|node| node.has_tag_name("text")).flat_map(lines);
        require!(text.all(|line| chip.holds(line)), "the label {name} is cut off");
        require!(!writing.iter().any(|other| other.overlaps(chip)), "{name} covers other text");
        writing.push(chip);
        for &(state, area) in boxes.iter().filter(|(_, area)| area.overlaps(chip)) {
            let around = related(state) && area.holds(chip) && !chart[state].children.is_empty();
            require!(
                around || state == StateId::ROOT,
                "the label {name} covers {}",
                chart.path(state)
            );
        }

        let legs: Vec<_> = parts(group, "tc-arrow").map(points).collect();
        let tips: Vec<_> = parts(group, "tc-head").map(|head| points(head)[0]).collect();
        require!(source.1.holds(Area::between(legs[0][0], legs[0][0])), "{name} starts astray");
        require!(chip.has_on_border(*legs[0].last().unwrap()), "{name} misses its label");
        require!(legs[1..].iter().all(|leg| chip.has_on_border(leg[0])), "{name} leaves no label");
        for &(target, area) in &targets {
            // From inside, an arrow may also end at the band under the heading.
            let inner = chart.contains(target, source.0) && area.holds(chip);
            let meets =
                |&tip| area.has_on_border(tip) || (inner && area.holds(Area::between(tip, tip)));
            require!(tips.iter().any(meets), "{name} misses {}", chart.path(target));
        }
        for piece in legs.iter().flat_map(|leg| leg.windows(2)) {
            require!(piece[0].0 == piece[1].0 || piece[0].1 == piece[1].1, "{name} slants");
            let piece = Area::between(piece[0], piece[1]);
            for &(state, _) in boxes.iter().filter(|(_, area)| area.overlaps(piece)) {
                let through = related(state) && !chart[state].children.is_empty();
                require!(through || state == StateId::ROOT, "{name} crosses {}", chart.path(state));
            }
            pieces.push((piece, name.clone()));
        }
    }
    for group in parts(root, "tc-initial").chain(parts(root, "tc-fallback")) {
        for leg in parts(group, "tc-arrow").map(points) {
            pieces
                .extend(leg.windows(2).map(|two| (Area::between(two[0], two[1]), "a mark".into())));
        }
    }
    for (piece, name) in pieces {
        require!(!writing.iter().any(|text| text.overlaps(piece)), "{name} runs over text");
    }
    Ok(())
}

#[test]
fn a_chart_with_too_many_transitions_is_not_drawn() {
    let part = format!(r#"Chart(format: 1, id: "P", always: [{}])"#, "(),".repeat(1_001));
    let states: String =
        (0..100).map(|n| format!(r#"State(id: "S{n}", include: "p.ron"),"#)).collect();
    let text = format!(r#"Chart(format: 1, id: "M", states: [{states}])"#);
    let chart = turnchart_chart::Chart::parse_with(
        "m.ron",
        &text,
        &[turnchart_chart::Source::new("p.ron", &part)],
    )
    .unwrap();
    let svg = turnchart_diagram::svg(&chart);
    assert!(svg.len() < 300 && svg.contains("limit of 100,000"), "{svg:.300}");
}

#[test]
fn a_child_chart_is_shown_where_it_is_invoked() {
    let chart = turnchart_chart::Chart::load("../macros/tests/charts/kitchen.ron").unwrap();
    assert!(turnchart_diagram::svg(&chart).contains("chart Cook: Stirring · Done"));
}

#[test]
fn a_transition_without_a_target_has_its_number_in_the_order_of_trial() {
    let json =
        r#"{"initial": "a", "states": {"a": {"on": {"GO": [{"guard": "g"}, "b"]}}, "b": {}}}"#;
    let svg = turnchart_diagram::svg(&turnchart_chart::Chart::parse("m.json", json).unwrap());
    assert!(svg.contains(">1. GO [g]<") && svg.contains(">2. GO<"), "{svg}");
}
