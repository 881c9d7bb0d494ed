//! Reading and writing variables, array elements and plain RAM.

use std::hint::cold_path;

use super::{Engine, Going, Handback};
use crate::basic::run::memory::{bank, is_plain_ram};
use crate::basic::run::{Effect, Observer, Sense};
use crate::basic::store::heap::Heap;
use crate::basic::store::names::Table;
use crate::basic::store::{arrays, variables};
use crate::bus::Bank;
use crate::cost::Cycles;
use crate::error::Result;
use crate::float::Float;
use crate::memory::map;
use crate::syntax::{Kind, Name};

impl<O: Observer + ?Sized> Engine<'_, O> {
    #[inline(always)]
    fn look_up(&mut self, table: Table, name: Name) -> u16 {
        let found = self.lookups.names.look_up(&mut self.bus.ram, table, name);
        self.calculator.cycles += found.cycles;
        found.answer
    }

    #[inline(always)]
    pub(super) fn float_variable(&mut self, name: Name) -> Float {
        let address = self.look_up(Table::Variables, name);
        self.bus.ram.float(address)
    }

    #[inline(always)]
    pub(super) fn load_variable(&mut self, kind: Kind, name: Name) {
        let address = self.look_up(Table::Variables, name);
        self.load(kind, address);
    }

    /// What it costs to find a variable, if it is known to be at `address`. No name costs nothing.
    #[inline(always)]
    pub(super) fn search_for(&self, name: Option<Name>, address: u16) -> Option<Cycles> {
        let Some(name) = name else { return Some(0) };
        let found = self.lookups.names.recent(Table::Variables, name)?;
        (found.answer == address && address != map::MISSING_VARIABLE).then_some(found.cycles)
    }

    /// The address of a variable's value. Unlike reading it, this creates it.
    #[inline(always)]
    pub(super) fn variable(&mut self, name: Name) -> Result<u16> {
        match self.look_up(Table::Variables, name) {
            map::MISSING_VARIABLE => variables::create(self.bus, &mut self.lookups.names, name),
            address => Ok(address),
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, kind: Kind, address: u16) {
        let ram = &self.bus.ram;
        self.accumulator = match kind {
            Kind::Integer => self.calculator.float_word(i16::from_be_bytes(ram.array(address))),
            Kind::String => self.accumulator.with_address(address),
            _ => ram.float(address),
        };
    }

    /// Only the low 16 bits count: `a(65537)` is `a(1)`.
    #[inline(always)]
    pub(super) fn subscript(&mut self) -> u16 {
        self.calculator.fix(self.accumulator) as u16
    }

    /// The last subscript is in the accumulator, and any others are arguments.
    #[inline(always)]
    pub(super) fn element(&mut self, array: Name, count: u8) -> Result<u16> {
        let mut first = self.subscript();
        let header = arrays::find_or_create(self.bus, &mut self.lookups.names, array, count)?;
        let mut offset = arrays::Offset::new(&self.bus.ram, header, count)?;
        offset.add(self.bus, first)?;
        for _ in 1..count {
            cold_path();
            first = self.registers.arguments.pop();
            offset.add(self.bus, first)?;
        }
        if array.kind() == Kind::String {
            cold_path();
            // The last byte of the array's header that checking the subscripts had to look at.
            let [high, low] = offset.last_count().to_be_bytes();
            self.registers.scratch = if first >> 8 < u16::from(high) { high } else { low };
        }
        Ok(offset.element(self.bus, array.kind()))
    }

    #[inline(always)]
    pub(super) fn dimension(&mut self, array: Name, count: u8) -> Result<()> {
        cold_path();
        let (mut bounds, arguments) = (vec![self.subscript()], &mut self.registers.arguments);
        bounds.extend((1..count).map(|_| arguments.pop()));
        bounds.reverse();
        arrays::dimension(self.bus, &mut self.lookups.names, array, &bounds)
    }

    #[inline(always)]
    pub(super) fn store_float(&mut self, address: u16) -> Result<()> {
        self.accumulator = self.rounded()?;
        self.bus.ram.set_float(address, self.accumulator);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn assign_float(&mut self) -> Result<()> {
        self.store_float(self.registers.target)?;
        self.observer.assigned(self.registers.target);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn assign_integer(&mut self) -> Result<()> {
        let integer = self.calculator.rounded_integer(self.accumulator)?;
        self.bus.ram.set_array(self.registers.target, integer.to_be_bytes());
        self.observer.assigned(self.registers.target);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn assign_string(&mut self) -> Result<()> {
        cold_path();
        let (target, value) = (self.registers.target, self.accumulator);
        if let Some(copied) = Heap::of(self.bus).assign(target, value.address())? {
            self.accumulator = value.with_exponent(copied);
        }
        self.observer.assigned(target);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn peek(&mut self) -> Going {
        let address = self.accumulator.floor() as u16;
        if !is_plain_ram(address) || bank(&self.bus.ram) != Bank::Ram {
            return Err(Handback::Op);
        }
        let address = self.calculator.address(self.accumulator)?;
        let byte = self.observer.sense(Sense::Memory(address), self.bus.ram.get(address).into());
        self.accumulator = self.calculator.float_word(byte as u8);
        Ok(())
    }

    /// A POKE ends its statement, at `end`.
    #[inline(always)]
    pub(super) fn poke(&mut self, end: u16) -> Going {
        if !is_plain_ram(self.registers.arguments.peek::<2>()[0]) {
            return Err(Handback::Op);
        }
        let [address, byte] = self.registers.arguments.pop_all();
        self.observer.effect(Effect::Poke { address, byte: byte as u8 });
        self.bus.ram.set(address, byte as u8);
        self.pass_boundary(end)
    }
}
