//! The two things on which listing dialects differ without always saying so.

/// What a capital letter in a listing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// A shifted letter, as in petcat: a graphic, or the end of an abbreviation
    Shifted,
    /// The same as a small letter, as in LIST output and magazines
    Ignored,
    /// A shifted letter inside quotes, and the same as a small one elsewhere, as in tok64
    Strings,
}

/// Whose codes `{pink}`, `{lblu}`, `{lgrn}` and `{blu}` stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourNames {
    /// As `petcat -w3` writes them: 151, 153, 155 and 154
    Plus4,
    /// As tools for the C64 have them: 150, 154, 153 and 31
    C64,
}

/// What the user says about a listing. Whatever is left open is worked out from its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub case: Option<Case>,
    pub colour_names: Option<ColourNames>,
}

/// The tool that a header or comment shows to have written a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Petcat,
    Tok64,
    C64Studio,
    PrgStudio,
    Vs64,
}
