//! Puts a picture in the page. A browser takes longer to style and lay out a large one than the
//! painter does to draw it, so the groups that an edit has left as they were stay in the page.

use std::collections::HashMap;

use leptos::prelude::document;
use web_sys::Element;

use crate::browser;

/// What stands before a picture's groups, and each of them.
fn parts(picture: &str) -> Option<(&str, Vec<&str>)> {
    let (head, body) = picture.split_at(picture.find("</style>\n")? + "</style>\n".len());
    Some((head, body.strip_suffix("</svg>\n")?.split_inclusive("</g>\n").collect()))
}

/// For each new group, the index of the old one that can stay as it. They keep their order.
fn kept(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let (places, mut next): (HashMap<_, _>, _) = (old.iter().zip(0..).collect(), 0);
    let place =
        |group| places.get(group).copied().filter(|&at| at >= next).inspect(|at| next = at + 1);
    new.iter().map(place).collect()
}

/// The painter escapes every name, so a picture is safe as markup.
fn patch(sheet: &Element, before: &str, picture: &str) -> Option<()> {
    let (svg, (_, old), (head, new)) =
        (sheet.first_element_child()?, parts(before)?, parts(picture)?);
    let kept = kept(&old, &new);
    let changed = new.iter().zip(&kept).filter(|(_, kept)| kept.is_none()).map(|(&group, _)| group);
    let holder = document().create_element("div").ok()?;
    holder.set_inner_html(&[head].into_iter().chain(changed).collect::<String>());
    let made = holder.first_element_child()?;
    for name in ["width", "height", "viewBox", "aria-label"] {
        svg.set_attribute(name, &made.get_attribute(name)?).ok()?;
    }
    let mut shown: Vec<_> = browser::all(&svg, ":scope>g").into_iter().map(Some).collect();
    let (mut made, mut last) =
        (browser::all(&made, ":scope>g").into_iter(), svg.first_element_child()?);
    for kept in kept {
        last = match kept {
            Some(index) => shown.get_mut(index)?.take()?,
            None => made.next().filter(|group| last.after_with_node_1(group).is_ok())?,
        };
    }
    shown.iter().flatten().for_each(Element::remove);
    Some(())
}

/// Shows `picture` where `before` is. A button to fold keeps the focus.
pub(super) fn redraw(sheet: &Element, before: &str, picture: &str) {
    let focused = document().active_element().and_then(|own| own.get_attribute("data-fold"));
    if patch(sheet, before, picture).is_none() {
        sheet.set_inner_html(picture);
    }
    let again = focused.and_then(|id| browser::all(sheet, &format!("[data-fold='{id}']")).pop());
    again.inspect(browser::focus);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_group_stays_only_if_it_is_the_same_and_still_in_order() {
        let kept = super::kept(&["a", "b", "c", "d"], &["a", "x", "c", "b", "d"]);
        assert_eq!(kept, [Some(0), None, Some(2), None, Some(3)]);
    }
}
