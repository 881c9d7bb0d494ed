//! What a session asks of the host: files, the clipboard, drafts and the window.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};

use super::desk::Desk;
use crate::formats::listing;
use crate::host::states::Slot;
use crate::host::{atomic, browse, drafts};
use crate::play::{Command, Request};
use crate::token::Keywords;
use crate::tools::capture;

impl Desk<'_> {
    /// A failure is told, and the game goes on.
    pub(super) fn serve_requests(&mut self) {
        while let requests = self.session.take_requests()
            && !requests.is_empty()
        {
            for request in requests {
                if let Err(error) = self.serve(request) {
                    self.session.tell(&format!("{error:#}"));
                }
            }
        }
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Command(command) => self.obey(command)?,
            Request::Log(message) => self.console.log(&message),
            Request::Play(game) => {
                self.session.load(&game.program(), game.name, Some(game.hint()))?;
                self.reload = None;
            }
            Request::Open(folder) if folder.is_dir() => {
                self.session.show_instead(browse::page(&folder)?)
            }
            Request::Open(file) => self.open(&file)?,
            Request::KeepDraft(program) => {
                self.drafts
                    .keep(program.as_ref())
                    .context("your typed lines are not being kept")?;
            }
            Request::SetDraftAside => {
                self.drafts.set_aside();
                self.flash_with("Your lines were kept", Command::Unsaved, "has them");
            }
            Request::RestoreDraft(path) => {
                self.session.restore_lines(&drafts::read(&path)?)?;
                // The lines that were in memory are set aside first.
                self.serve_requests();
                self.drafts.adopt(&path)?;
            }
            Request::DiscardDraft(path) => {
                drafts::discard(path)?;
                self.session.show_instead(self.drafts.page());
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Open => self.session.show(browse::page(&self.first_folder()?)?),
            Command::Unsaved => self.session.show(self.drafts.page()),
            Command::Paste => self.session.paste(&self.console.pasted()?),
            Command::CopyScreen => {
                let screen = self.session.machine().screen_text();
                let rows: Vec<_> = screen.lines().map(str::trim_end).collect();
                self.console.copy(&format!("{}\n", rows.join("\n").trim_end()))?;
                self.session.flash("Copied the screen");
            }
            Command::CopyProgram => {
                let program = self.session.machine().program();
                program.lines().next().context("there is no program to copy")?;
                self.console.copy(&listing::write(&program, Keywords::InFull))?;
                self.session.flash("Copied the program");
            }
            Command::SaveState => {
                let slot = self.slot()?;
                slot.save(&self.session.with_keys_released()).context("cannot save the state")?;
                self.console.log(&format!("the state is saved in {}", slot.path().display()));
                self.flash_with("Saved the state", Command::LoadState, "loads it");
            }
            Command::LoadState => {
                self.session.resume(self.slot()?.load()?);
                self.session.flash("Loaded the state");
            }
            Command::FullScreen => self.console.toggle_full_screen()?,
            Command::Screenshot => self.screenshot()?,
            Command::Quit => self.is_quitting.store(true, Ordering::Relaxed),
            // The session does the others itself.
            _ => {}
        }
        Ok(())
    }

    fn flash_with(&mut self, news: &str, command: Command, effect: &str) {
        let advice = self.session.bindings().advice(command, effect);
        self.session.flash(&format!("{news}; {}", advice.unwrap_or("see the menu".into())));
    }

    fn slot(&self) -> Result<Slot> {
        Slot::of(self.session.name(), self.file.as_deref())
    }

    /// The program's own, or else the current one.
    fn first_folder(&self) -> Result<PathBuf> {
        let file = self.file.as_deref().filter(|file| file.is_file());
        let beside = file.and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.into()));
        beside.map_or_else(std::env::current_dir, Ok).context("there is no current folder")
    }

    fn open(&mut self, file: &Path) -> Result<()> {
        let (start, keeper) = self.options.open(file)?;
        (self.keeper, self.file, self.reload) = (keeper, Some(file.into()), None);
        self.session.switch_to(start);
        Ok(())
    }

    fn screenshot(&mut self) -> Result<()> {
        let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("plus4-{number}.png")));
        let path =
            names.find(|path| path.symlink_metadata().is_err()).context("no name is free")?;
        atomic::write(&path, &capture::png(&self.session.machine().picture())?)?;
        self.session.tell(&format!("saved {}", path.display()));
        Ok(())
    }
}
