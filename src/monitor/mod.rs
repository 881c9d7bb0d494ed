//! TEDMON, the machine code monitor.
