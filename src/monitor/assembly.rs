//! One instruction as text, and back. The monitor knows only the documented opcodes.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode, Nmos6502};

use super::{Arguments, Failure, Outcome};
use crate::cost::{Cycles, machine_code as cost};

const DOCUMENTED: &str = "ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRK BVC BVS CLC CLD CLI CLV CMP \
    CPX CPY DEC DEX DEY EOR INC INX INY JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PLA PLP ROL ROR \
    RTI RTS SBC SEC SED SEI STA STX STY TAX TAY TSX TXA TXS TYA";
const UNKNOWN: &str = "???";
const NOP: u8 = 0xEA;
/// Stands for two hex digits in the shape of an operand. No line that is read has a small letter.
const BYTE: char = 'b';

fn decode(opcode: u8) -> (&'static str, AddressingMode) {
    let documented = Nmos6502::decode(opcode).and_then(|(instruction, mode)| {
        // The crate gives instructions that work on A a suffix: ASLA.
        let name = format!("{instruction:?}");
        let mnemonic = DOCUMENTED.split(' ').find(|mnemonic| name.starts_with(mnemonic))?;
        (mnemonic != "NOP" || opcode == NOP).then_some((mnemonic, mode))
    });
    documented.unwrap_or((UNKNOWN, AddressingMode::Implied))
}

/// An operand with `BYTE` for each of its bytes.
fn shape(mode: AddressingMode) -> &'static str {
    use AddressingMode::*;
    match mode {
        Immediate => "#$b",
        ZeroPage => "$b",
        ZeroPageX => "$b,X",
        ZeroPageY => "$b,Y",
        Absolute | Relative => "$bb",
        AbsoluteX => "$bb,X",
        AbsoluteY => "$bb,Y",
        Indirect | BuggyIndirect => "($bb)",
        IndexedIndirectX => "($b,X)",
        IndirectIndexedY => "($b),Y",
        _ => "",
    }
}

pub fn length(opcode: u8) -> u16 {
    1 + decode(opcode).1.extra_bytes()
}

/// `bytes` are the whole instruction.
pub fn disassemble(address: u16, bytes: &[u8]) -> String {
    let (mnemonic, mode) = decode(bytes[0]);
    let mut operand = bytes[1..].to_vec();
    if let AddressingMode::Relative = mode {
        let target = address.wrapping_add(2).wrapping_add_signed((bytes[1] as i8).into());
        operand = target.to_le_bytes().into();
    }
    let fill = |text: String, byte: &u8| text.replacen(BYTE, &format!("{byte:02X}"), 1);
    operand.iter().rev().fold(format!("{mnemonic} {}", shape(mode)), fill)
}

/// `None` if there is no instruction.
pub fn assemble(address: u16, source: &mut Arguments) -> Outcome<Option<Vec<u8>>> {
    let mnemonic = mnemonic(source);
    if mnemonic.is_empty() {
        return Ok(None);
    }
    let (typed_shape, operand) = operand(source);
    let fits = |&opcode: &u8| {
        let (name, mode) = decode(opcode);
        name.as_bytes() == mnemonic && shape(mode) == typed_shape
    };
    let opcode = (0..=u8::MAX).find(fits);
    source.cycles += cost::OPCODE_TRIED * Cycles::from(opcode.unwrap_or(u8::MAX));
    let opcode = opcode.ok_or(Failure::Mistake)?;
    if let (AddressingMode::Relative, &[high, low]) = (decode(opcode).1, &operand[..]) {
        // The reach is checked before the instruction's own length is taken off, so the two
        // furthest places ahead are refused, and the two furthest behind give a wrong offset.
        let distance = u16::from_be_bytes([high, low]).wrapping_sub(address) as i16;
        let offset = i8::try_from(distance).map_err(|_| Failure::Mistake)?.wrapping_sub(2);
        return Ok(Some(vec![opcode, offset as u8]));
    }
    Ok(Some([opcode].into_iter().chain(operand.into_iter().rev()).collect()))
}

/// The first three characters in a row. Shorter words are the bytes that D has printed.
fn mnemonic(source: &mut Arguments) -> Vec<u8> {
    let mut word = Vec::new();
    for character in source {
        match character {
            b' ' => word.clear(),
            _ => word.push(character),
        }
        if word.len() == UNKNOWN.len() {
            break;
        }
    }
    word
}

/// Its shape, and its bytes as they were written. Whatever follows a digit is taken for a second
/// one, so `lda #$1` loads $10.
fn operand(source: &mut Arguments) -> (String, Vec<u8>) {
    let value = |digit: u8| (digit & 0x0F) + if digit >= b'A' { 9 } else { 0 };
    let (mut shape, mut bytes) = (String::new(), Vec::new());
    while let Some(character) = source.next_visible() {
        if matches!(character, b'0'..=b'9' | b'A'..=b'F') {
            bytes.push(value(character) << 4 | source.next().map_or(0, value));
            shape.push(BYTE);
        } else {
            shape.push(character.into());
        }
    }
    (shape, bytes)
}
