//! Reading and writing variables and array elements.

use super::{Basic, Flow};
use crate::basic::name::{Kind, Name};
use crate::basic::store::names::Table;
use crate::basic::store::{arrays, variables};
use crate::error::Result;
use crate::float::{Calculator, Float};

impl Basic {
    #[inline(always)]
    pub(super) fn float_variable(&mut self, name: Name) -> Float {
        let address = self.names.find(&mut self.bus, Table::Variables, name);
        Float::from_stored(self.bus.ram.array(address))
    }

    /// The address of a variable's value. Unlike reading it, this creates it.
    #[inline(always)]
    pub(super) fn variable(&mut self, name: Name) -> Result<u16> {
        variables::find_or_create(&mut self.bus, &mut self.names, name)
    }

    #[inline(always)]
    pub(super) fn load(&mut self, kind: Kind, address: u16) -> Flow {
        match kind {
            Kind::Integer => {
                return self.give_whole(i16::from_be_bytes(self.bus.ram.array(address)));
            }
            Kind::String => self.accumulator = self.accumulator.with_address(address),
            _ => self.accumulator = Float::from_stored(self.bus.ram.array(address)),
        }
        Ok(())
    }

    /// Only the low 16 bits count: `a(65537)` is `a(1)`.
    #[inline(always)]
    pub(super) fn push_subscript(&mut self) -> Result<()> {
        let subscript = self.take(|calculator, value| Ok(calculator.fix(value) as u16))?;
        self.wholes.push(subscript);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn element(&mut self, array: Name, count: u8) -> Result<u16> {
        self.push_subscript()?;
        let header = arrays::find_or_create(&mut self.bus, &mut self.names, array, count)?;
        let mut first = 0;
        let subscripts = (0..count).map(|_| {
            first = self.wholes.pop();
            first
        });
        let address = arrays::element(&mut self.bus, header, array.kind(), subscripts)?;
        if array.kind() == Kind::String {
            // The last byte of the array's header that checking the subscripts had to look at.
            let [high, low] =
                arrays::counts(&self.bus.ram, header).next().unwrap_or(0).to_be_bytes();
            self.scratch = if first >> 8 < high.into() { high } else { low };
        }
        Ok(address)
    }

    pub(super) fn dimension(&mut self, array: Name, count: u8) -> Result<()> {
        self.push_subscript()?;
        let mut bounds: Vec<u16> = (0..count).map(|_| self.wholes.pop()).collect();
        bounds.reverse();
        arrays::dimension(&mut self.bus, &mut self.names, array, &bounds)
    }

    #[inline(always)]
    pub(super) fn store_float(&mut self, address: u16) -> Flow {
        self.apply(Calculator::round)?;
        self.bus.ram.set_array(address, self.accumulator.to_stored());
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store_integer(&mut self) -> Result<()> {
        let integer = self.take(Calculator::rounded_integer)?;
        self.bus.ram.set_array(self.target, integer.to_be_bytes());
        Ok(())
    }

    pub(super) fn store_string(&mut self) -> Result<()> {
        let (target, source) = (self.target, self.accumulator.address());
        if let Some(copied) = self.heap().assign(target, source)? {
            self.accumulator = self.accumulator.with_exponent(copied);
        }
        Ok(())
    }
}
