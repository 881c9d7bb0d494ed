//! What the recordings in `conformance/cases/ntsc.txt` cannot show of the American machine.

use plus4::{Audio, Machine, Model, Program, Standard};

fn load(mut machine: Machine, listing: &str) -> Machine {
    machine.load(&Program::from_listing(listing).unwrap()).unwrap();
    machine
}

#[test]
fn the_remark_chooses_unless_the_user_has() {
    let asks = "10 rem plus4 ntsc";
    let standard = |machine, listing| load(machine, listing).standard();
    assert_eq!(standard(Machine::new(Model::Plus4), "10 rem"), Standard::Pal);
    assert_eq!(standard(Machine::new(Model::C16), asks), Standard::Ntsc);
    assert_eq!(standard(Machine::with_standard(Model::Plus4, Standard::Pal), asks), Standard::Pal);
}

#[test]
fn a_frame_is_one_jiffy_and_a_sixtieth_of_a_second() {
    let mut machine = load(Machine::with_standard(Model::Plus4, Standard::Ntsc), "10 goto 10");
    (0..200).for_each(|_| _ = machine.run_frame());
    assert_eq!(machine.peek(165), 200);
    assert!((machine.frames_per_second() - 59.923).abs() < 0.001);
}

/// The reference plays this note at 442.1 Hz, scaled to the American crystal. On PAL it is 438.1.
#[test]
fn notes_are_a_little_sharper() {
    const RATE: u32 = 48_000;
    let listing = "0 rem plus4 ntsc\n10 vol 8:sound 1,770,600";
    let mut machine = load(Machine::new(Model::Plus4), listing);
    let (mut audio, mut samples) = (Audio::new(RATE), Vec::new());
    while samples.len() < 3 * RATE as usize {
        machine.run_frame();
        samples.extend_from_slice(audio.samples(&machine));
    }
    let second_and_third = samples[RATE as usize..3 * RATE as usize].windows(2);
    let rises = second_and_third.filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!((rises as f64 / 2.0 - 442.1).abs() < 1.0, "{rises} waves in two seconds");
}

#[test]
fn the_picture_has_the_american_colours() {
    let mut machine = load(Machine::new(Model::Plus4), "0 rem plus4 ntsc");
    machine.run_frame();
    let picture = machine.picture();
    assert_eq!(picture.standard().rgb(picture.pixels()[0]), [0xCF, 0x9C, 0xFF]);
}
