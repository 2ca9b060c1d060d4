//! `params` are typed arguments.

use turnchart_machine::{Actor, Compiled, Interpreter, Runs, Verdict, require};

turnchart_macros::chart!("tests/charts/meter.ron", crate = turnchart_machine, switches);

#[derive(Default)]
struct Meter(Vec<(f64, Option<&'static str>)>);

impl Rules for Meter {
    type Coin = i64;

    fn at_least(&self, coin: i64, value: i64) -> Verdict {
        require(coin >= value, "that is too little")
    }
    fn add(&mut self, hours: f64, note: Option<&'static str>) {
        self.0.push((hours, note));
    }
}

#[test]
fn each_use_passes_its_own_params_on_both_back_ends() {
    fn feed(program: impl Runs<Meter, Event = Event<i64>>) {
        let mut meter = Actor::start(program, Meter::default()).unwrap();
        assert_eq!(
            [12, 5, 4].map(|coin| meter.send(Event::Feed(coin)).unwrap()),
            [true, true, false]
        );
        assert_eq!(meter.rules().0, [(2.0, Some("full")), (-0.5, None)]);
    }
    feed(Chart);
    feed(Interpreter::<Chart>::bind(Chart::chart().unwrap()).unwrap());
}
