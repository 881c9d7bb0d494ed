//! The bundled games, played through the machine.

mod rig;
