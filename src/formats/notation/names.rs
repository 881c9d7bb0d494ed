//! The names that listings put in braces for characters that text cannot hold, gathered from
//! petcat, CBM prg Studio, C64 Studio, VS64, tok64 and the magazines.

/// Each code's names. The first is the one that `plus4 list` writes. Letter case, spaces, hyphens
/// and dots do not count.
const NAMES: &[(u8, &[&str])] = &[
    (3, &["stop", "run/stop"]),
    (5, &["white", "wht"]),
    (8, &["switch off", "dish", "up/lo lock on"]),
    (9, &["switch on", "ensh", "up/lo lock off"]),
    (13, &["return"]),
    (14, &["lower case", "lower", "swlc", "cset1"]),
    (17, &["down", "cursor down", "crsr down"]),
    (18, &["reverse on", "rvon", "rvs", "rvs on", "reverse"]),
    (19, &["home", "hom"]),
    (20, &["delete", "del"]),
    (27, &["esc", "escape"]),
    (28, &["red"]),
    (29, &["right", "rght", "cursor right", "crsr right"]),
    (30, &["green", "grn"]),
    (31, &["blue", "dblu"]),
    (32, &["space", "spaces"]),
    (92, &["pound"]),
    (94, &["arrow up", "up arrow"]),
    (95, &["arrow left", "left arrow"]),
    (129, &["orange", "orng", "orn"]),
    (130, &["flash on", "flon"]),
    (132, &["flash off", "flof"]),
    (133, &["f1"]),
    (134, &["f3"]),
    (135, &["f5"]),
    (136, &["f7"]),
    (137, &["f2"]),
    (138, &["f4"]),
    (139, &["f6"]),
    (140, &["f8", "help"]),
    (141, &["shift return", "sret"]),
    (142, &["upper case", "upper", "swuc", "cset0"]),
    (144, &["black", "blk"]),
    (145, &["up", "cursor up", "crsr up"]),
    (146, &["reverse off", "rvof", "rvoff", "off", "rvs off"]),
    (147, &["clear", "clr"]),
    (148, &["insert", "inst", "ins"]),
    (149, &["brown", "brn"]),
    (150, &["yellow-green", "lred"]),
    (152, &["blue-green", "blgn"]),
    (154, &["dark blue"]),
    (156, &["purple", "pur"]),
    (157, &["left", "cursor left", "crsr left"]),
    (158, &["yellow", "yel"]),
    (159, &["cyan", "cyn"]),
    (160, &["shift-space"]),
    (255, &["pi"]),
];

/// Names for the colours that a C64 shows for these codes. A Plus/4 shows others.
const C64_COLOURS: &[(u8, &[&str])] = &[
    (150, &["light red", "lig red", "lt red"]),
    (151, &["dark gray", "dark grey", "gray1", "grey1", "gry1"]),
    (152, &["gray", "grey", "gray2", "grey2", "gry2"]),
    (153, &["light green", "lig green", "lt green"]),
    (154, &["light blue", "lig blue", "lt blue", "lbl"]),
    (155, &["light gray", "light grey", "gray3", "grey3", "gry3"]),
];

/// Names on which tools disagree: the code in petcat's Plus/4 dumps, then the code elsewhere.
const DISPUTED: [(&str, u8, u8); 4] =
    [("pink", 151, 150), ("lblu", 153, 154), ("lgrn", 155, 153), ("blu", 154, 31)];

/// The keys that give 161 to 191 with the Commodore key. Two of those codes need Shift instead.
const COMMODORE_KEYS: &[u8] = b"kit@g+m\\\0nqdzspaerwhjlyuo\0fcxvb";
/// What the keys 0 to 9 give with Control, and 1 to 8 with the Commodore key.
const CONTROL_DIGITS: [u8; 10] = [146, 144, 5, 28, 159, 156, 30, 31, 158, 18];
const COMMODORE_DIGITS: [u8; 8] = [129, 149, 150, 151, 152, 153, 154, 155];

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Code(u8),
    /// A name that only tools for the Plus/4 write, which tells how to read the disputed ones.
    Plus4Only(u8),
    /// Likewise for the C64.
    C64Only(u8),
    Disputed {
        plus4: u8,
        c64: u8,
    },
    /// Commodore+M or Commodore+N, which C64 Studio has the other way round.
    SwappedInStudio {
        usual: u8,
        studio: u8,
    },
}

pub fn meaning(name: &str) -> Option<Meaning> {
    let name = name.to_ascii_lowercase();
    let is = |known: &&str| letters(known).eq(letters(&name));
    let find = |table: &[(u8, &[&str])]| Some(table.iter().find(|row| row.1.iter().any(is))?.0);
    if let Some(code) = chord(&name) {
        Some(match code {
            167 => Meaning::SwappedInStudio { usual: 167, studio: 170 },
            170 => Meaning::SwappedInStudio { usual: 170, studio: 167 },
            _ => Meaning::Code(code),
        })
    } else if let Some(&(_, plus4, c64)) = DISPUTED.iter().find(|row| is(&row.0)) {
        Some(Meaning::Disputed { plus4, c64 })
    } else if ["dblu", "blgn", "flon", "flof", "help"].iter().any(is) {
        find(NAMES).map(Meaning::Plus4Only)
    } else {
        find(NAMES).map(Meaning::Code).or_else(|| find(C64_COLOURS).map(Meaning::C64Only))
    }
}

/// The name to write for a code, if it has one that no tool reads as another code.
pub fn name(code: u8) -> Option<String> {
    if let Some((_, names)) = NAMES.iter().find(|row| row.0 == code) {
        return Some(names[0].into());
    }
    let key = *COMMODORE_KEYS.get(usize::from(code.checked_sub(161)?))?;
    key.is_ascii_lowercase().then(|| format!("cbm-{}", char::from(key)))
}

/// The known name that a misspelt one most likely means.
pub fn nearest(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let known = NAMES.iter().chain(C64_COLOURS).flat_map(|row| row.1.iter().copied());
    let scored = known.map(|known| (strsim::osa_distance(known, &name), known));
    let (distance, known) = scored.min_by_key(|&(distance, _)| distance)?;
    (distance <= name.len().div_ceil(4)).then_some(known)
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|c| !b" -._".contains(c))
}

/// A key with Shift, Commodore or Control: `shift-a`, `cm k`, `ctrl-1`.
fn chord(name: &str) -> Option<u8> {
    let (modifier, key) = match name.strip_prefix("c=") {
        Some(key) => ("cbm", key.strip_prefix([' ', '-']).filter(|k| !k.is_empty()).unwrap_or(key)),
        None => name.split_once([' ', '-'])?,
    };
    let key = match key.trim() {
        "pound" | "£" => b'\\',
        "asterisk" => b'*',
        "space" | "spaces" => b' ',
        "return" => b'\r',
        // C64 Studio's name for π. petcat's {shift-^} is 222, which only looks the same.
        "arrowup" | "arrow up" if matches!(modifier, "shift" | "sh") => return Some(255),
        "arrowup" | "arrow up" => b'^',
        key if key.len() == 1 && key != "\0" => key.as_bytes()[0],
        _ => return None,
    };
    match modifier {
        "shift" | "sh" => with_shift(key),
        "cbm" | "cm" => with_commodore(key),
        "ctrl" | "ct" | "control" => with_control(key),
        _ => None,
    }
}

fn with_shift(key: u8) -> Option<u8> {
    Some(match key {
        b'a'..=b'z' | b' ' | b'\r' => key.to_ascii_uppercase() + 128,
        b'\\' => 169,
        b'@' => 186,
        b'*' => 192,
        b'+' => 219,
        b'-' => 221,
        b'^' => 222,
        _ => return None,
    })
}

fn with_commodore(key: u8) -> Option<u8> {
    Some(match key {
        b'1'..=b'8' => COMMODORE_DIGITS[usize::from(key - b'1')],
        b' ' => 160,
        b'-' => 220,
        b'*' => 223,
        b'^' => 222,
        _ => 161 + COMMODORE_KEYS.iter().position(|&known| known == key)? as u8,
    })
}

fn with_control(key: u8) -> Option<u8> {
    match key {
        b'a'..=b'z' => Some(key - b'a' + 1),
        b'0'..=b'9' => Some(CONTROL_DIGITS[usize::from(key - b'0')]),
        _ => None,
    }
}
