//! Real cpal output, heard through a PulseAudio server that has no sound card.

use std::process::Stdio;

use super::system_window::{Desktop, Running};
use super::{Folder, TONE, pitch, wait_until};

fn start_server(folder: &Folder) -> Running {
    let socket = folder.path("socket");
    let server = format!("server \"unix:{}\"", socket.display());
    folder.write("alsa.conf", format!("pcm.!default {{ type pulse {server} }}"));
    let mut pulse = folder.command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no");
    pulse.args([
        "-L",
        "module-null-sink sink_name=t rate=48000 format=float32le norewinds=1",
        "-L",
    ]);
    pulse.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let server = Running(pulse.stderr(Stdio::null()).spawn().expect("install pulseaudio"));
    wait_until("the sound server", || socket.exists());
    server
}

/// The next second of sound.
fn listen(folder: &Folder) -> Vec<f32> {
    let format = "-d t.monitor --format=float32le --rate=48000 --channels=1 --latency-msec=20";
    let mut parec = folder.command("parec", format);
    parec.arg(format!("--server=unix:{}", folder.path("socket").display()));
    let mut parec =
        Running(parec.stdout(Stdio::piped()).spawn().expect("install pulseaudio-utils"));
    let mut bytes = vec![0; 4 * 48_000];
    std::io::Read::read_exact(parec.0.stdout.as_mut().unwrap(), &mut bytes).unwrap();
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

fn is_loud(samples: &[f32]) -> bool {
    samples.iter().any(|sample| sample.abs() > 0.01)
}

#[test]
fn a_note_is_heard_at_its_pitch_until_it_is_muted() {
    let folder = Folder::with(TONE.0);
    let _server = start_server(&folder);
    let desktop = Desktop::start(&folder, "game.bas");
    wait_until("the note", || is_loud(&listen(&folder)));
    let heard = pitch(&listen(&folder));
    assert!((heard - TONE.1).abs() < 0.2, "{heard} Hz");
    desktop.xdotool("key F9");
    wait_until("silence", || !is_loud(&listen(&folder)));
}

#[test]
fn the_game_outlives_its_sound_device_and_finds_it_again() {
    let folder = Folder::with(&format!("{}:getkey a$:poke 65305,5", TONE.0));
    let server = start_server(&folder);
    let desktop = Desktop::start(&folder, "game.bas");
    wait_until("the note", || is_loud(&listen(&folder)));
    drop(server);
    wait_until("the notice", || desktop.stderr().contains("has gone"));
    desktop.xdotool("key a");
    desktop.expect_border(5);
    std::fs::remove_file(folder.path("socket")).unwrap();
    let _server = start_server(&folder);
    wait_until("the note again", || is_loud(&listen(&folder)));
    assert_eq!(desktop.stderr().lines().count(), 2, "{}", desktop.stderr());
}
