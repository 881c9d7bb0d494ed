//! Pads on Linux, from the kernel's `/dev/input/js*`, which needs no library. A device gives events
//! of eight bytes that number its axes and buttons; sysfs says which those are.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use super::{Reading, leaning};
use crate::ted::Stick;

const MOST_DEVICES: usize = 8;
const LOOK_EVERY: Duration = Duration::from_millis(500);

// From linux/joystick.h and linux/input-event-codes.h.
const BUTTON: u8 = 1;
const AXIS: u8 = 2;
/// Marks the events that give the state at opening.
const INITIAL: u8 = 0x80;
/// The left stick's axes, and the cross's.
const AXES: [[u16; 2]; 2] = [[0x00, 0x01], [0x10, 0x11]];
const FIRST_JOYSTICK_BUTTON: u16 = 0x120;
const LEFT_SHOULDER: u16 = 0x136;
const START: u16 = 0x13b;
const CROSS: [(u16, Stick); 4] =
    [(0x220, Stick::UP), (0x221, Stick::DOWN), (0x222, Stick::LEFT), (0x223, Stick::RIGHT)];

type Readings = Mutex<BTreeMap<usize, Reading>>;

pub struct Devices(Arc<Readings>);

impl Default for Devices {
    fn default() -> Self {
        Self::under("/".into())
    }
}

impl Devices {
    /// Opening and reading both block, so they have threads.
    fn under(root: PathBuf) -> Self {
        let readings = Arc::default();
        let shared = Arc::downgrade(&readings);
        thread::spawn(move || while look_for_pads(&root, &shared).is_some() {});
        Self(readings)
    }

    pub fn read(&mut self) -> Vec<(usize, Reading)> {
        self.0.lock().map(|readings| readings.clone().into_iter().collect()).unwrap_or_default()
    }
}

/// `None` once nobody listens.
fn look_for_pads(root: &Path, shared: &Weak<Readings>) -> Option<()> {
    for number in 0..MOST_DEVICES {
        let readings = shared.upgrade()?;
        if readings.lock().ok()?.contains_key(&number) {
            continue;
        }
        let Ok(device) = File::open(root.join(format!("dev/input/js{number}"))) else { continue };
        let pad = Pad::described_in(
            &root.join(format!("sys/class/input/js{number}/device/capabilities")),
        );
        readings.lock().ok()?.insert(number, Reading::default());
        thread::spawn(move || pad.follow(device, number, &readings));
    }
    thread::sleep(LOOK_EVERY);
    Some(())
}

/// The codes of a device's axes and buttons, in the order of their numbers, with their values.
struct Pad {
    axes: Vec<(u16, i16)>,
    buttons: Vec<(u16, i16)>,
}

impl Pad {
    fn described_in(folder: &Path) -> Self {
        let codes = |name| set_bits(&fs::read_to_string(folder.join(name)).unwrap_or_default());
        let axes = codes("abs").into_iter().map(|code| (code, 0)).collect();
        let buttons = codes("key").into_iter().filter(|&code| code >= FIRST_JOYSTICK_BUTTON);
        Self { axes, buttons: buttons.map(|code| (code, 0)).collect() }
    }

    /// Until it is unplugged.
    fn follow(mut self, mut device: File, number: usize, readings: &Readings) -> Option<()> {
        let mut event = [0; 8];
        while device.read_exact(&mut event).is_ok() {
            let [_, _, _, _, low, high, kind, index] = event;
            let controls = match kind & !INITIAL {
                BUTTON => &mut self.buttons,
                AXIS => &mut self.axes,
                _ => continue,
            };
            // What is no pad, such as a virtual machine's mouse, starts far from the centre.
            if let Some(control) =
                controls.get_mut(usize::from(index)).filter(|_| kind & INITIAL == 0)
            {
                control.1 = i16::from_ne_bytes([low, high]);
            }
            readings.lock().ok()?.insert(number, self.reading());
        }
        readings.lock().ok()?.remove(&number).map(drop)
    }

    fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        if self.buttons.is_empty() {
            return reading;
        }
        let axis = |code| self.axes.iter().find(|axis| axis.0 == code).map_or(0, |axis| axis.1);
        for [across, down] in AXES.map(|pair| pair.map(|code| f32::from(axis(code)) / 32767.0)) {
            reading.stick = reading.stick | leaning(across, down);
        }
        for &(code, _) in self.buttons.iter().filter(|button| button.1 != 0) {
            let direction = CROSS.iter().find(|cross| cross.0 == code).map(|cross| cross.1);
            match code {
                START => reading.wants_menu = true,
                LEFT_SHOULDER => reading.wants_rewind = true,
                _ => reading.stick = reading.stick | direction.unwrap_or(Stick::FIRE),
            }
        }
        reading
    }
}

/// sysfs writes a set as words in hexadecimal, the highest first.
fn set_bits(text: &str) -> Vec<u16> {
    let words =
        text.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16).unwrap_or(0));
    let bits = words.flat_map(|word| (0..usize::BITS).map(move |bit| word >> bit & 1 == 1));
    (0..).zip(bits).filter_map(|(code, is_set)| is_set.then_some(code)).collect()
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::super::Pads;
    use super::*;
    use crate::play::{Command, Input};
    use std::io::Write;

    /// A pipe that stands for an Xbox pad, with the capabilities that its driver gives.
    fn plug_in(root: &Path, number: u8) -> File {
        let described = root.join(format!("sys/class/input/js{number}/device/capabilities"));
        fs::create_dir_all(&described).unwrap();
        fs::write(described.join("abs"), "3003f\n").unwrap();
        fs::write(described.join("key"), "7cdb000000000000 0 0 0 0\n").unwrap();
        let path = root.join(format!("dev/input/js{number}"));
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        let device = File::options().write(true).open(&path).unwrap();
        fs::remove_file(path).unwrap();
        device
    }

    fn next(pads: &mut Pads) -> Vec<Input> {
        let looks = std::iter::repeat_with(|| {
            thread::sleep(Duration::from_millis(5));
            pads.inputs()
        });
        looks.take(12_000).find(|inputs| !inputs.is_empty()).unwrap()
    }

    #[test]
    fn a_pad_can_be_plugged_in_used_and_pulled_out_and_another_takes_its_place() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("dev/input")).unwrap();
        let mut pads = Pads { devices: Devices::under(root.path().into()), players: [None; 2] };
        for number in [0, 3] {
            let mut device = plug_in(root.path(), number);
            let mut send = |kind, index, value: i16| {
                let [low, high] = value.to_ne_bytes();
                device.write_all(&[0, 0, 0, 0, low, high, kind, index]).unwrap();
            };
            // A trigger rests at one end of its axis.
            send(AXIS, 2, -32767);
            for (kind, index, value, input) in [
                (AXIS, 0, -30000, Input::Pad(0, Stick::LEFT)),
                (AXIS, 7, 32767, Input::Pad(0, Stick::LEFT | Stick::DOWN)),
                (BUTTON, 0, 1, Input::Pad(0, Stick::LEFT | Stick::DOWN | Stick::FIRE)),
                (BUTTON, 7, 1, Input::Command(Command::Menu)),
                (BUTTON, 4, 1, Input::Rewind(true)),
            ] {
                send(kind, index, value);
                assert_eq!(next(&mut pads), [input]);
            }
            drop(device);
            assert_eq!(next(&mut pads), [Input::Pad(0, Stick::NONE), Input::Rewind(false)]);
        }
    }
}
