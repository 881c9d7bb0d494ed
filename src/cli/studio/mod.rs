//! `plus4 studio [FILE]`: serve the studio to this computer's browser, or write it as static files.

mod document;
mod server;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::output;
use crate::host::{atomic, process::tell};
use crate::ted::Standard;
use crate::web;
use document::Document;
use server::Server;

#[derive(clap::Args)]
pub struct Options {
    /// The .p4b source or listing to edit, which need not exist yet. Any other program opens as a copy
    file: Option<PathBuf>,
    /// The port to serve on, or 0 for any [default: 7501, if it is free]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Start with the NTSC machine chosen
    #[arg(long)]
    ntsc: bool,
    /// Write the studio as DIR/index.html, for any web host, and serve nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["file", "port", "no_open"])]
    export: Option<PathBuf>,
    /// Answer a page's messages on stdin and stdout, so that tests can compare the built cores
    #[arg(long, value_enum, hide = true, exclusive = true)]
    answer: Option<Page>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Page {
    Player,
    Studio,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let page = || web::studio_page(options.ntsc.then_some(Standard::Ntsc));
    match (options.answer, &options.export) {
        (Some(Page::Player), _) => answer(web::PlayerCore::default())?,
        (Some(Page::Studio), _) => answer(web::StudioCore::default())?,
        (None, Some(folder)) => export(folder, &page())?,
        (None, None) => serve(&options, page())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn serve(options: &Options, page: String) -> Result<()> {
    let document = options.file.as_deref().map(Document::at).transpose()?;
    let saving = match &options.file {
        Some(file) if document.as_ref().is_some_and(Document::is_writable) => {
            format!("saves to {file:?} as you type")
        }
        _ => "keeps your work in the browser".into(),
    };
    let server = Server::bind(options.port, page, document)?;
    let address = server.address();
    output::print(&format!("{address}\n"))?;
    tell(&format!("The studio {saving}. Ctrl+C ends it."));
    if !options.no_open && open::that_detached(&address).is_err() {
        tell("No browser could be started; open that address in one.");
    }
    server.run();
    Ok(())
}

fn export(folder: &Path, page: &str) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {folder:?}"))?;
    let path = folder.join("index.html");
    let is_another_page = path.exists() && !web::is_studio_page(&std::fs::read(&path)?);
    anyhow::ensure!(!is_another_page, "{path:?} is another page; name an empty folder");
    atomic::write(&path, page.as_bytes())?;
    output::print(&format!("wrote {path:?}\n"))
}

/// Each message has its length before it, in both directions.
fn answer(mut core: impl web::Core) -> Result<()> {
    let mut length = [0; 4];
    while io::stdin().read_exact(&mut length).is_ok() {
        let mut message = Vec::new();
        io::stdin().take(u32::from_le_bytes(length).into()).read_to_end(&mut message)?;
        io::stdout().write_all(&core.answer(&message))?;
    }
    Ok(io::stdout().flush()?)
}
