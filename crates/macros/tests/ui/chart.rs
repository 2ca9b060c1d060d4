turnchart_macros::chart!("broken.ron", crate = turnchart_machine);
turnchart_macros::chart!("lamp.ron", swiches);
turnchart_macros::chart!("lamp.ron", assume(charge = true));

fn main() {}
