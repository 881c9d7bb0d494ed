//! PRINT USING's formats: finding their fields, and laying a string or a number out in one.

use std::iter::repeat_n;

use crate::error::{Error, Result, require};

const EXPONENT: &[u8] = b"^^^^";
const LARGEST_EXPONENT: i32 = 99;

/// Where the first field starts, if there is one.
pub fn next_field(format: &[u8]) -> Option<usize> {
    format.iter().position(|&byte| byte == b'#').map(|digit| lead_in(&format[..digit]))
}

/// What is printed after the last item. `"## items."` loses its full stop, which might have been
/// the start of a field.
pub fn closing_text(format: &[u8]) -> &[u8] {
    &format[..next_field(format).unwrap_or_else(|| lead_in(format))]
}

/// Where a field would start, if a `#` followed `text`.
fn lead_in(text: &[u8]) -> usize {
    match text.iter().rposition(|byte| !b".=>".contains(byte)) {
        Some(sign) if b"+-".contains(&text[sign]) => sign,
        Some(other) => other + 1,
        None => 0,
    }
}

#[derive(Default)]
pub struct Field<'a> {
    pub pattern: &'a [u8],
    /// The digit positions before and after the point. A money sign takes up one of the first.
    wholes: i32,
    decimals: i32,
    has_point: bool,
    has_sign: bool,
    has_money: bool,
    has_exponent: bool,
}

impl<'a> Field<'a> {
    /// The field that `format` starts with.
    pub fn measure(format: &'a [u8]) -> Result<Self> {
        let (mut field, mut width) = (Self::default(), 0);
        let once = |seen: &mut bool| require(!std::mem::replace(seen, true), Error::Syntax);
        while let Some(&byte) = format.get(width) {
            match byte {
                b'+' | b'-' => once(&mut field.has_sign)?,
                _ if field.has_exponent => break,
                b'#' | b'=' | b'>' | b'$' if field.has_point => field.decimals += 1,
                b'#' | b'=' | b'>' | b'$' => field.wholes += 1,
                b'.' => once(&mut field.has_point)?,
                b',' => {}
                b'^' => {
                    require(format[width..].starts_with(EXPONENT), Error::Syntax)?;
                    field.has_exponent = true;
                    width += EXPONENT.len();
                    continue;
                }
                _ => break,
            }
            field.has_money |= byte == b'$';
            width += 1;
            if field.has_exponent {
                break;
            }
        }
        field.wholes -= i32::from(field.has_money);
        Ok(Self { pattern: &format[..width], ..field })
    }

    pub fn string(&self, text: &[u8]) -> Vec<u8> {
        let spare = self.pattern.len().saturating_sub(text.len());
        let before = match self.pattern.iter().rfind(|byte| b"=>".contains(byte)) {
            Some(b'=') => spare.div_ceil(2),
            Some(_) => spare,
            None => 0,
        };
        let mut padded = [&vec![b' '; before], text].concat();
        padded.resize(self.pattern.len(), b' ');
        padded
    }

    /// `text` is the number as STR$ gives it, and `symbols` are PUDEF's.
    pub fn number(&self, text: &[u8], symbols: [u8; 4]) -> Result<Vec<u8>> {
        let mut number = Decimal::parse(text);
        let needs_room = number.is_negative && !self.has_sign;
        let blanks = match self.has_exponent {
            true => self.fit_with_exponent(&mut number, needs_room),
            false => self.fit(&mut number, needs_room),
        };
        let Some(blanks) = blanks.filter(|_| self.wholes >= 0) else {
            return Ok(vec![b'*'; self.pattern.len()]);
        };
        require(number.exponent.abs() <= LARGEST_EXPONENT, Error::Overflow)?;
        Ok(self.fill(&number, blanks, symbols))
    }

    /// Makes the digits start where the blanks end. Gives the number of those, if it fits.
    fn fit(&self, number: &mut Decimal, needs_room: bool) -> Option<i32> {
        number.round(number.exponent + self.decimals);
        let (wholes, room) = (number.exponent.max(0), i32::from(needs_room));
        let blanks = self.wholes - wholes;
        if blanks < room || needs_room && blanks == 1 && wholes == 0 && self.decimals == 0 {
            return None;
        }
        let leading_zero = i32::from(wholes == 0 && blanks > room);
        let zeros = wholes - number.exponent + leading_zero;
        number.digits.splice(..0, repeat_n(b'0', zeros as usize));
        Some(blanks - leading_zero)
    }

    /// The digits fill every position, so `###^^^^` shows 1 as `100E-02`.
    fn fit_with_exponent(&self, number: &mut Decimal, needs_room: bool) -> Option<i32> {
        let blanks = i32::from(needs_room);
        let wholes = self.wholes - blanks;
        if needs_room && (wholes < 0 || wholes + self.decimals == 0) {
            return None;
        }
        if !number.digits.is_empty() {
            number.round(wholes + self.decimals);
            number.exponent -= wholes;
        }
        Some(blanks)
    }

    fn fill(&self, number: &Decimal, mut blanks: i32, symbols: [u8; 4]) -> Vec<u8> {
        let [filler, separator, point, money] = symbols;
        let mut stream = self.has_money.then_some(money).into_iter().chain(number.digits.clone());
        let sign_or = |other| if number.is_negative { b'-' } else { other };
        let exponent = format!("E{:+03}", number.exponent);
        let (mut exponent, mut has_begun) = (exponent.bytes(), false);
        let (mut pattern, mut out) = (self.pattern.iter().copied().peekable(), Vec::new());
        while let Some(byte) = pattern.next() {
            let shown = match byte {
                b',' if has_begun => separator,
                b',' => filler,
                b'.' => point,
                b'+' => sign_or(b'+'),
                b'-' => sign_or(filler),
                b'^' => exponent.next().unwrap_or(filler),
                _ if blanks == 0 => {
                    has_begun = true;
                    stream.next().unwrap_or(b'0')
                }
                // With no place of its own, the minus goes right next to the number.
                _ if blanks == 1 && !self.has_sign => {
                    blanks = 0;
                    while pattern.next_if_eq(&b',').is_some() {
                        out.push(filler);
                    }
                    sign_or(filler)
                }
                _ => {
                    blanks -= 1;
                    filler
                }
            };
            out.push(shown);
        }
        out
    }
}

/// The number 0.`digits` x 10^`exponent`. Zero has no digits.
struct Decimal {
    is_negative: bool,
    digits: Vec<u8>,
    exponent: i32,
}

impl Decimal {
    fn parse(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let (mantissa, power) = text[1..].split_once('E').unwrap_or((&text[1..], "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: Vec<u8> = [whole, fraction].concat().trim_start_matches('0').into();
        let exponent = power.parse().unwrap_or(0) + digits.len() as i32 - fraction.len() as i32;
        Self { is_negative: text.starts_with('-'), digits, exponent }
    }

    fn round(&mut self, count: i32) {
        let Ok(count) = usize::try_from(count) else { return };
        if self.digits.get(count).is_none_or(|&next| next < b'5') {
            return;
        }
        if let Some(last) = self.digits[..count].iter().rposition(|&digit| digit != b'9') {
            self.digits.truncate(last + 1);
            self.digits[last] += 1;
        } else {
            self.digits = vec![b'1'];
            self.exponent += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(format: &str, number: &str) -> Result<String> {
        let shown = Field::measure(format.as_bytes())?.number(number.as_bytes(), *b" ,.$")?;
        Ok(String::from_utf8_lossy(&shown).into())
    }

    /// The expected texts were recorded with the original ROMs.
    #[test]
    fn numbers_are_laid_out_as_on_the_machine() {
        for (format, number, expected) in [
            ("###.##", "-.5", " -0.50"),
            ("#.##", "-.5", "-.50"),
            ("#,###", "-123", " -123"),
            ("#$##.##", "-1", " -$1.00"),
            ("###^^^^", " 1", "100E-02"),
            ("##", " 99.5", "**"),
        ] {
            assert_eq!(show(format, number).as_deref(), Ok(expected), "{format}");
        }
    }

    #[test]
    fn a_field_has_one_point_one_sign_and_four_arrows() {
        for format in ["##.##.", "+##-", "#^^^"] {
            assert_eq!(show(format, " 1"), Err(Error::Syntax), "{format}");
        }
    }

    #[test]
    fn the_closing_text_loses_what_might_start_a_field() {
        assert_eq!(closing_text(b" ITEMS."), b" ITEMS");
        assert_eq!(closing_text(b" A. B--.#"), b" A. B-");
    }
}
