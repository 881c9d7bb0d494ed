//! What a release did or wrote, and every later one must still do or read.

use plus4::{Machine, Model, Program, Status};

fn run_to_the_end(machine: &mut Machine) -> String {
    while machine.run_frame() == Status::Running {}
    machine.screen_text()
}

/// RND(0) sees every tick, and users' snapshots hold what it gave in 0.1.0.
#[test]
fn a_run_starts_on_the_same_tick() {
    let mut machine = Machine::new(Model::Plus4);
    machine.load(&Program::from_listing("10 for i=1 to 3:print rnd(0):next").unwrap()).unwrap();
    let screen = run_to_the_end(&mut machine);
    let numbers: Vec<&str> = screen.split_whitespace().take(3).collect();
    assert_eq!(numbers, [".0800799313", ".778352563", ".71583741"]);
}

/// It was saved inside the INPUT of `10 input"name";a$:print "hello ";a$`, after "jo" was typed.
#[test]
fn a_state_of_version_1_still_opens() {
    let mut machine = Machine::restore(include_bytes!("version-1.state")).unwrap();
    machine.type_keys("y{return}").unwrap();
    let screen = run_to_the_end(&mut machine);
    assert!(screen.contains("HELLO JOY"), "{screen}");
}
