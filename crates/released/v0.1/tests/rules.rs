//! What must hold in any game, checked in seeded random ones.

#[test]
fn moves_undo_views_and_saves_agree() {
    turnchart::prelude::check_game::<rules::MyGame>();
}
