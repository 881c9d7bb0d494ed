//! Follows the characters that move about the screen, to learn which is the player and where it is.

use super::gauges::{COLUMNS, SCREEN};

/// From a cell to the four beside it.
pub const STEPS: [i64; 4] = [-(COLUMNS as i64), 1, COLUMNS as i64, -1];
pub const BLANK: u8 = b' ';
const MOST_STRIDES: usize = 32;

/// A character has appeared in a cell, a step from where one like it was.
#[derive(Clone, Copy)]
pub struct Stride {
    pub code: u8,
    pub cell: usize,
    pub step: i64,
    /// What was in the cell.
    pub trodden: u8,
}

#[derive(Default)]
pub struct Scene {
    pub screen: Vec<u8>,
    /// The player's character. With none, every character is followed.
    avatar: Option<u8>,
    pub place: Option<usize>,
    /// Since they were last cleared.
    pub strides: Vec<Stride>,
}

impl Scene {
    pub fn of(avatar: Option<u8>) -> Self {
        Self { avatar, ..Self::default() }
    }

    /// Turns to another game. A snake's head is not known from its body until it moves.
    pub fn start(&mut self, screen: &[u8]) {
        let mut cells = (0..screen.len()).filter(|cell| Some(screen[*cell]) == self.avatar);
        self.place = cells.next().filter(|_| cells.next().is_none());
        screen.clone_into(&mut self.screen);
    }

    pub fn read(&mut self, screen: &[u8]) {
        let rows = screen.chunks(COLUMNS).zip(self.screen.chunks(COLUMNS));
        for (row, (new, old)) in rows.enumerate().filter(|(_, (new, old))| new != old) {
            for (column, (&code, &trodden)) in new.iter().zip(old).enumerate() {
                if code == trodden || self.avatar.map_or(code == BLANK, |avatar| code != avatar) {
                    continue;
                }
                let cell = row * COLUMNS + column;
                let came_by =
                    |step: &i64| beside(cell, -step).is_some_and(|it| self.screen[it] == code);
                if let Some(step) = STEPS.into_iter().find(came_by)
                    && self.strides.len() < MOST_STRIDES
                {
                    self.strides.push(Stride { code, cell, step, trodden });
                }
                self.place = Some(cell);
            }
        }
        self.screen.copy_from_slice(screen);
    }
}

/// The cell that a step leads to, if that is on the screen.
pub fn beside(cell: usize, step: i64) -> Option<usize> {
    cell.checked_add_signed(step as isize).filter(|it| *it < SCREEN.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(cells: &[(usize, u8)]) -> Vec<u8> {
        let mut screen = vec![BLANK; SCREEN.len()];
        cells.iter().for_each(|&(cell, code)| screen[cell] = code);
        screen
    }

    #[test]
    fn a_snakes_head_is_known_once_it_has_moved() {
        let mut scene = Scene::of(Some(81));
        scene.start(&screen(&[(100, 81), (101, 81), (141, 83), (7, 42)]));
        assert_eq!(scene.place, None);
        scene.read(&screen(&[(101, 81), (141, 81), (8, 42)]));
        let strides: Vec<_> = scene.strides.iter().map(|it| (it.step, it.trodden)).collect();
        assert_eq!((scene.place, strides), (Some(141), vec![(40, 83)]));
    }
}
