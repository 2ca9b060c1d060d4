//! What stands out in the diagram, read from a frame's steps.

use leptos::prelude::*;
use turnchart_game::Line;
use turnchart_machine::{StateId, TransitionId};
use turnchart_ui::Marks;

use crate::session::{Notice, Session};

pub(super) fn marks(session: Session) -> Marks {
    let (frame, aside) = (session.frame.read(), session.aside.read());
    let step = |ply: usize| frame.steps.iter().find(|step| step.ply == ply);
    let active = || frame.active(&session.outline.read_value());
    match (aside.moment.and_then(|(ply, line)| Some((step(ply)?, line))), &aside.notice) {
        (Some((step, line)), _) => at(&step.before, step.lines.get(..=line).unwrap_or_default()),
        (None, Some(Notice::Refusal(_, lines))) => {
            let blocked = |line: &Line| {
                if let Line::Blocked(id) = *line { Some(TransitionId::new(id)) } else { None }
            };
            Marks {
                active: active(),
                refused: lines.iter().filter_map(blocked).collect(),
                ..Marks::default()
            }
        }
        (None, _) => after(active(), step(frame.ply).map_or(&[], |step| &step.lines)),
    }
}

/// These states are active, and `lines` led there.
fn after(active: Vec<StateId>, lines: &[Line]) -> Marks {
    let mut marks = Marks { active, ..Marks::default() };
    for line in lines {
        match *line {
            Line::Enter(state) if !marks.active.contains(&StateId::new(state)) => {
                marks.passed.push(StateId::new(state))
            }
            Line::Transition(transition) => marks.taken.push(TransitionId::new(transition)),
            _ => {}
        }
    }
    marks
}

/// The moment of the last of `lines`, which began with the states `before` active.
fn at(before: &[usize], lines: &[Line]) -> Marks {
    let mut active = before.to_vec();
    for line in lines {
        match *line {
            Line::Exit(state) => active.retain(|&own| own != state),
            Line::Enter(state) => active.push(state),
            _ => {}
        }
    }
    let mut marks = after(active.into_iter().map(StateId::new).collect(), lines);
    if let Some(Line::Guard(transition, _, reason)) = lines.last() {
        if reason.is_some() { &mut marks.refused } else { &mut marks.taken }
            .push(TransitionId::new(*transition));
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_was_entered_and_left_is_passed_through_until_its_own_moment_is_chosen() {
        let [place, check, select] = [1, 2, 3];
        let lines = [Line::Exit(place), Line::Enter(check), Line::Exit(check), Line::Enter(select)];
        let (end, middle) = (at(&[place], &lines), at(&[place], &lines[..2]));
        assert_eq!(
            (end.active, end.passed),
            (vec![StateId::new(select)], vec![StateId::new(check)])
        );
        assert_eq!((middle.active, middle.passed), (vec![StateId::new(check)], vec![]));
    }
}
