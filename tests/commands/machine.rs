//! The machine's faults are not the golfer's.
