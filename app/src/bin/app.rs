//! The page.

fn main() {
    turnchart_app::app().mount();
}
