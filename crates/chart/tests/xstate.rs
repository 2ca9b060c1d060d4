//! Importing XState's JSON.

mod samples;

#[test]
fn every_recorded_machine_loads() {
    assert_eq!(samples::cases().len(), 200);
}
