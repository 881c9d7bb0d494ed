//! BASIC's numbers, exact to the bit.
//!
//! A stored number is an exponent byte and a 32-bit mantissa whose top bit, always 1, gives its
//! place to the sign. The accumulator has eight more bits, the *rounding byte*. Only the right
//! operand of an operation keeps them, so `a*b` need not equal `b*a`, and neither `f64` nor
//! constant folding would give the machine's answers.

mod arithmetic;
mod calculator;
mod decimal;
mod series;
mod value;

pub use calculator::Calculator;
pub use decimal::{hexadecimal, number_length};
pub use value::Float;
