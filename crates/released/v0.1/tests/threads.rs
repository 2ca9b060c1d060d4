//! Types that are shared between threads, and used in `catch_unwind`.

use std::panic::catch_unwind;

use turnchart::machine::simulation::Simulation;
use turnchart::machine::{Compiled, Interpreter};
use turnchart_site::Server;

#[test]
fn a_simulation_and_a_server_are_used_by_another_thread_that_catches_panics() {
    let chart = turnchart_charts::quarto::Chart::chart().unwrap();
    let (simulation, server) = (Simulation::new(Interpreter::new(chart)), Server::bind(0).unwrap());
    let look = || catch_unwind(|| (simulation.clone(), server.port()).1);
    let port = std::thread::scope(|scope| scope.spawn(look).join()).unwrap().unwrap();
    assert_eq!(catch_unwind(move || (simulation, server).1.port()).unwrap(), port);
}
