//! The overlay: a menu, and pages of keys, graphics, games and files, in place of the screen. It is
//! worked by the keys, a pad or the mouse.

mod chart;
pub(super) mod pages;
mod sheet;

pub use sheet::{Glyph, Sheet};

use super::input::{Command, HostKey, Input};
use super::notices::wrap;
use super::request::Request;
use crate::formats::disk::File;
use crate::ted::{Picture, Stick};
use sheet::{COLUMNS, PLAIN, QUIET, ROWS, SELECTED, TITLE};

const FIRST_ROW: usize = 2;
const FOOT: usize = ROWS - 1;
/// The rows under a list whose items have more to say.
const DETAIL_ROWS: usize = 9;
const TICKS_TO_REPEAT: u32 = 20;
const TICKS_BETWEEN_REPEATS: u32 = 2;
const PAD_KEYS: [(Stick, HostKey); 4] = [
    (Stick::UP, HostKey::Up),
    (Stick::DOWN, HostKey::Down),
    (Stick::LEFT, HostKey::Escape),
    (Stick::FIRE, HostKey::Enter),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Nothing,
    Keys,
    Chart,
    Games,
    Disk,
    Run(File),
    Command(Command),
    Request(Request),
}

pub struct Item {
    pub label: String,
    pub aside: String,
    /// Shown under the list while the item is selected.
    pub detail: String,
    pub choice: Choice,
    /// What the Delete key does to it.
    pub removal: Option<Request>,
}

impl Item {
    pub fn new(label: &str, choice: Choice) -> Self {
        let (aside, detail, removal) = Default::default();
        Self { label: label.into(), aside, detail, choice, removal }
    }

    pub fn aside(self, aside: &str) -> Self {
        Self { aside: aside.into(), ..self }
    }
}

pub struct Page {
    title: String,
    items: Vec<Item>,
    /// The colours of the chart, if the page is that and no list.
    chart: Option<[u8; 16]>,
    selected: usize,
    /// The first item on show.
    top: usize,
}

impl Page {
    pub fn new(title: &str, items: Vec<Item>) -> Self {
        Self { title: title.into(), items, chart: None, selected: 0, top: 0 }
    }

    pub(super) fn chart(colours: [u8; 16]) -> Self {
        Self { chart: Some(colours), ..Self::new("PETSCII graphics and colours", Vec::new()) }
    }

    fn list_rows(&self) -> usize {
        let has_details = self.items.iter().any(|item| !item.detail.is_empty());
        FOOT - 1 - FIRST_ROW - if has_details { DETAIL_ROWS } else { 0 }
    }

    fn select(&mut self, wanted: usize) {
        self.selected = wanted.min(self.items.len().saturating_sub(1));
        self.top =
            self.top.clamp((self.selected + 1).saturating_sub(self.list_rows()), self.selected);
    }

    fn press(&mut self, key: HostKey) -> Option<Choice> {
        let (at, count) = (self.selected, self.items.len());
        let item = self.items.get(at)?;
        let wanted = match key {
            HostKey::Enter | HostKey::Right | HostKey::Char(' ') => {
                return Some(item.choice.clone());
            }
            HostKey::Delete => return item.removal.clone().map(Choice::Request),
            HostKey::Up => (at + count - 1) % count,
            HostKey::Down => (at + 1) % count,
            HostKey::PageUp => at.saturating_sub(self.list_rows()),
            HostKey::PageDown => at + self.list_rows(),
            HostKey::Home => 0,
            HostKey::End => count,
            // The next item that starts with the letter.
            HostKey::Char(letter) => (1..=count).map(|step| (at + step) % count).find(|&next| {
                self.items[next].label.to_lowercase().starts_with(letter.to_ascii_lowercase())
            })?,
            _ => return None,
        };
        self.select(wanted);
        None
    }

    fn draw(&self, sheet: &mut Sheet) {
        let (items, rows) = (&self.items, self.list_rows());
        let position = format!("{}/{}", self.selected + 1, items.len());
        sheet.line(0, (&self.title, if items.len() > rows { &position } else { "" }), [TITLE; 2]);
        for (row, (at, item)) in
            (FIRST_ROW..).zip(items.iter().enumerate().skip(self.top).take(rows))
        {
            let styles = if at == self.selected { [SELECTED; 2] } else { [PLAIN, QUIET] };
            sheet.line(row, (&item.label, &item.aside), styles);
        }
        let selected = items.get(self.selected);
        let detail = wrap(selected.map_or("", |item| &item.detail), COLUMNS - 2);
        for (row, text) in (FIRST_ROW + rows + 1..FOOT - 1).zip(detail) {
            sheet.write(row, 1, &String::from_iter(text), QUIET);
        }
        let keys = match (self.chart, selected) {
            (_, Some(Item { removal: Some(_), .. })) => "Enter takes, Del discards",
            (_, Some(Item { choice: Choice::Nothing, .. })) => "Up and Down",
            (_, Some(_)) => "Up, Down and Enter",
            (None, None) => "There are none",
            (Some(colours), None) => {
                chart::draw(sheet, colours);
                "Ctrl+9, 0: reverse on, off"
            }
        };
        sheet.line(FOOT, (keys, "Esc: back"), [TITLE; 2]);
    }
}

/// The pages that are open, the one on show last.
#[derive(Default)]
pub struct Overlay {
    pages: Vec<Page>,
    /// What was last reported, since only changes count.
    pad: Stick,
    pointer: (Option<usize>, bool),
    /// A key that moves through the list, and the ticks until it repeats.
    repeat: Option<(HostKey, u32)>,
}

impl Overlay {
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn open(&mut self, page: Page) {
        self.pages.push(page);
    }

    pub fn close_page(&mut self) {
        self.pages.pop();
    }

    pub fn close(&mut self) {
        self.pages.clear();
    }

    /// It takes every input, also while it is closed, so as to know what is held when it opens.
    pub fn input(&mut self, input: &Input) -> Option<Choice> {
        match *input {
            Input::Press { key, id, .. } => {
                let repeats = id.is_some() && matches!(key, HostKey::Up | HostKey::Down);
                self.repeat = (repeats && self.is_open()).then_some((key, TICKS_TO_REPEAT));
                self.press(key)
            }
            Input::Release(_) | Input::FocusLost => {
                self.repeat = None;
                None
            }
            Input::Pad(_, stick) => {
                let old = std::mem::replace(&mut self.pad, stick);
                let is_new = |part| stick.contains(part) && !old.contains(part);
                self.press(PAD_KEYS.iter().find(|(part, _)| is_new(*part))?.1)
            }
            Input::Pointer { x, y, is_down } => {
                let (x, y) = (x - Picture::LEFT_BORDER as f32, y - Sheet::TOP as f32);
                let is_inside = (0.0..Picture::WINDOW_WIDTH as f32).contains(&x) && y >= 0.0;
                self.point(is_inside.then_some(y as usize / Sheet::ROW_HEIGHT), is_down)
            }
            _ => None,
        }
    }

    pub fn tick(&mut self) {
        self.repeat = self.repeat.map(|(key, ticks)| (key, ticks - 1));
        if let Some((key, 0)) = self.repeat {
            self.repeat = Some((key, TICKS_BETWEEN_REPEATS));
            self.press(key);
        }
    }

    fn press(&mut self, key: HostKey) -> Option<Choice> {
        if !matches!(key, HostKey::Escape | HostKey::Left | HostKey::Backspace) {
            return self.pages.last_mut()?.press(key);
        }
        self.close_page();
        None
    }

    fn point(&mut self, row: Option<usize>, is_down: bool) -> Option<Choice> {
        let (old_row, was_down) = std::mem::replace(&mut self.pointer, (row, is_down));
        let (page, is_click) = (self.pages.last_mut()?, is_down && !was_down);
        if row? == FOOT && is_click {
            return self.press(HostKey::Escape);
        }
        let at = page.top + row?.checked_sub(FIRST_ROW).filter(|&at| at < page.list_rows())?;
        page.items.get(at).filter(|_| is_click || row != old_row)?;
        page.select(at);
        if is_click { page.press(HostKey::Enter) } else { None }
    }

    pub fn sheet(&self) -> Option<Sheet> {
        self.pages.last().map(|page| {
            let mut sheet = Sheet::blank();
            page.draw(&mut sheet);
            sheet
        })
    }
}
