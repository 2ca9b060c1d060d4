turnchart_macros::chart!("lamp.ron", crate = turnchart_machine);

struct Battery;

impl Rules for Battery {
    fn drain(&mut self) {}
}

fn main() {}
