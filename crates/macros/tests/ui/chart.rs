turnchart_macros::chart!("broken.ron", crate = turnchart_machine);
turnchart_macros::chart!("lamp.ron", swiches);

fn main() {}
