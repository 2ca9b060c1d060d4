//! The words on states and arrows, broken into lines and measured.

use turnchart_chart::backend::{Action, Builtin, WaitFor};
use turnchart_chart::{Chart, Kind, StateId, TransitionId, Trigger};

use crate::geometry::{Px, Size};
use crate::text::Font;

/// What a piece of text is, which settles its looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Name,
    Note,
    Detail,
    Event,
    /// A trigger that is no event: `always`, `done`, `after 500 ms`.
    Keyword,
    Guard,
    Effect,
}

impl Role {
    pub fn class(self) -> &'static str {
        match self {
            Self::Name => "tc-name",
            Self::Note => "tc-note",
            Self::Detail => "tc-detail",
            Self::Event => "tc-event",
            Self::Keyword => "tc-keyword",
            Self::Guard => "tc-guard",
            Self::Effect => "tc-effect",
        }
    }

    /// The font that the style sheet gives this role.
    pub fn font(self) -> Font {
        match self {
            Self::Name => Font { size: 14, bold: true },
            Self::Event => Font { size: 12, bold: true },
            _ => Font { size: 11, bold: false },
        }
    }

    pub fn line_height(self) -> Px {
        self.font().size * 3 / 2 - 1
    }
}

#[derive(Debug)]
pub(crate) struct Paragraph {
    pub role: Role,
    pub lines: Vec<String>,
    pub size: Size,
    /// The transition that it stands for, when that has no arrow.
    pub transition: Option<TransitionId>,
}

impl Paragraph {
    fn new(role: Role, text: &str, limit: Px) -> Self {
        let lines = role.font().wrap(&text.replace("\r\n", "\n"), limit);
        let widths = lines.iter().map(|line| role.font().width(line.trim_end_matches(' ')));
        let height = role.line_height() * lines.len() as Px;
        let size = Size { width: widths.max().unwrap_or(0), height };
        Self { role, lines, size, transition: None }
    }
}

/// The room that `paragraphs` take, one under another.
pub(crate) fn extent(paragraphs: &[Paragraph]) -> Size {
    Size {
        width: paragraphs.iter().map(|paragraph| paragraph.size.width).max().unwrap_or(0),
        height: paragraphs.iter().map(|paragraph| paragraph.size.height).sum(),
    }
}

/// The margin around a state's caption.
pub(crate) const MARGIN: Size = Size { width: 12, height: 7 };
/// The room before a state's name for each symbol.
pub(crate) const SYMBOL: Px = 20;
const LABEL_LIMIT: Px = 170;
const STATE_LIMIT: Px = 330;

/// What is written in a state's box.
#[derive(Debug)]
pub(crate) struct Heading {
    /// The name, then the details.
    pub paragraphs: Vec<Paragraph>,
    /// Whether a button to fold or unfold it, or the sign that it is folded, leads the name.
    pub toggle: bool,
    /// The room that it takes, margins included.
    pub size: Size,
}

impl Heading {
    /// `listed` are the transitions that have no arrow, each with its turn, as in [`label`].
    pub fn new(
        chart: &Chart,
        id: StateId,
        listed: &[(TransitionId, Option<usize>)],
        toggle: bool,
    ) -> Self {
        let state = &chart[id];
        let limit = if state.children.is_empty() { STATE_LIMIT * 2 / 3 } else { STATE_LIMIT };
        let mut paragraphs = vec![Paragraph::new(Role::Name, &state.name, STATE_LIMIT)];
        let mut add = |role, text: &str| paragraphs.push(Paragraph::new(role, text, limit));
        if !state.description.is_empty() {
            add(Role::Note, &state.description);
        }
        if !state.tags.is_empty() {
            add(Role::Note, &format!("#{}", state.tags.join(" #")));
        }
        for (word, actions) in [("entry", &state.entry), ("exit", &state.exit)] {
            if !actions.is_empty() {
                add(Role::Detail, &format!("{word} {}", effects(chart, actions)));
            }
            spawned(chart, actions).for_each(|line| add(Role::Note, &line));
        }
        for &wait in &state.waits {
            match &chart[wait].what {
                WaitFor::Invoke { src, id: Some(id) } if id != src => {
                    add(Role::Detail, &format!("invoke / {src} as {id}"));
                }
                WaitFor::Invoke { src, .. } => add(Role::Detail, &format!("invoke / {src}")),
                WaitFor::Ms(_) | WaitFor::Delay(_) => {}
            }
            if let WaitFor::Invoke { src, .. } = &chart[wait].what {
                child(chart, src).iter().for_each(|line| add(Role::Note, line));
            }
        }
        paragraphs.extend(listed.iter().map(|&(transition, turn)| Paragraph {
            transition: Some(transition),
            ..Paragraph::new(
                Role::Detail,
                &numbered(turn, chart.transition_label(transition)),
                limit,
            )
        }));
        let symbols = Px::from(toggle) + Px::from(has_symbol(state.kind));
        let text = extent(&paragraphs);
        let width = text.width.max(paragraphs[0].size.width + symbols * SYMBOL);
        let size =
            Size { width: width + 2 * MARGIN.width, height: text.height + 2 * MARGIN.height };
        Self { paragraphs, toggle, size }
    }
}

/// Whether a symbol before its name tells this kind of state.
pub(crate) fn has_symbol(kind: Kind) -> bool {
    !matches!(kind, Kind::Atomic | Kind::Compound)
}

/// An arrow's label: its trigger, its guard and its actions. `turn` numbers it among the
/// transitions that its state tries for the same trigger.
pub(crate) fn label(chart: &Chart, id: TransitionId, turn: Option<usize>) -> Vec<Paragraph> {
    let transition = &chart[id];
    let role = match transition.trigger {
        Trigger::Event(_) | Trigger::Family(_) | Trigger::Any => Role::Event,
        _ => Role::Keyword,
    };
    let trigger = numbered(turn, chart.trigger_label(transition.trigger));
    let mut paragraphs = vec![Paragraph::new(role, &trigger, LABEL_LIMIT)];
    let mut add = |role, text: &str| paragraphs.push(Paragraph::new(role, text, LABEL_LIMIT));
    if let Some(guard) = &transition.guard {
        add(Role::Guard, &format!("[{}]", chart.guard_label(guard)));
    }
    if !transition.actions.is_empty() {
        add(Role::Effect, &effects(chart, &transition.actions));
    }
    spawned(chart, &transition.actions).for_each(|line| add(Role::Note, &line));
    // Elsewhere the flag changes nothing.
    let inward = transition.targets.iter().all(|&to| chart.contains(transition.source, to));
    if transition.reenter && inward {
        add(Role::Keyword, "re-enters");
    }
    paragraphs
}

fn numbered(turn: Option<usize>, label: String) -> String {
    turn.map(|turn| format!("{turn}. {label}")).unwrap_or(label)
}

fn effects(chart: &Chart, actions: &[Action]) -> String {
    let names: Vec<String> = actions.iter().map(|&action| chart.action_label(action)).collect();
    format!("/ {}", names.join(", "))
}

/// The chart that `src` stands for, if any, with its first few states.
fn child(chart: &Chart, src: &str) -> Option<String> {
    const SHOWN: usize = 8;
    let (id, mut states) = chart.child_summary(src)?;
    let shown = states.by_ref().take(SHOWN).collect::<Vec<_>>().join(" · ");
    Some(format!("chart {id}: {shown}{}", if states.next().is_some() { " …" } else { "" }))
}

fn spawned(chart: &Chart, actions: &[Action]) -> impl Iterator<Item = String> {
    actions.iter().filter_map(move |&action| match action {
        Action::Builtin(builtin) if let Builtin::Spawn { src, .. } = &chart[builtin].0 => {
            child(chart, src)
        }
        _ => None,
    })
}
