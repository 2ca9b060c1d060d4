//! Each script in `replays/` is a test.

turnchart::replay_tests!(turnchart_quadri::Quadri);
