//! The core of a game's page: a session of the play layer, whose disk the page keeps.

use serde::Deserialize;

use super::console::{Console, Playable, Tick};
use super::{Answer, Core, reply, reply_with};
use crate::machine::Machine;
use crate::play::{Command, Input, Session, Settings, Start};
use crate::ted::FrameLog;
use crate::tools::page::Setup;

#[derive(Default)]
pub struct PlayerCore {
    console: Console,
    session: Option<Session>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    /// `disk` is what the game saved before. If that is damaged, the reply is a warning.
    Start {
        setup: Setup,
        disk: Option<String>,
    },
    Tick(Tick),
    /// The play so far, as an input script.
    Recording {},
    Memory {},
}

impl Core for PlayerCore {
    type Call = Call;

    fn obey(&mut self, call: Call, _: &[u8]) -> Answer {
        match (call, &mut self.session) {
            (Call::Start { setup, disk }, _) => self.start(&setup, disk.as_deref()),
            (_, None) => Err("no game has been started".into()),
            (Call::Tick(tick), Some(session)) => self.console.tick(session, tick),
            (Call::Recording {}, Some(session)) => reply(session.recording().unwrap_or_default()),
            (Call::Memory {}, Some(session)) => reply_with((), session.machine().memory()),
        }
    }
}

impl PlayerCore {
    fn start(&mut self, setup: &Setup, disk: Option<&str>) -> Answer {
        let mut machine = setup.machine()?;
        let damage = disk.and_then(|disk| Setup::insert_disk(&mut machine, disk).err());
        let mut settings = Settings { records: true, ..Settings::default() };
        settings.bindings.offer_only(&[Command::Pause, Command::Restart, Command::Rewind]);
        *self =
            Self { session: Some(Session::new(Start::of(machine), settings)), ..Self::default() };
        reply(damage.map(|why| format!("What the game saved cannot be read: {why}.")))
    }
}

impl Playable for Session {
    fn input(&mut self, input: Input) {
        Session::input(self, input);
    }

    fn advance(&mut self) -> Option<FrameLog> {
        self.tick(|| true);
        // They are for files and logs, which a page does not have.
        self.take_requests();
        self.sound()
    }

    fn machine(&self) -> &Machine {
        Session::machine(self)
    }

    fn is_paused(&self) -> bool {
        Session::is_paused(self)
    }

    fn notice(&self) -> String {
        Session::notice(self)
    }

    fn take_disk(&mut self) -> Option<String> {
        let machine = self.machine_mut();
        (!machine.drive().medium.take_changes().is_empty()).then(|| Setup::disk_of(machine))
    }
}
