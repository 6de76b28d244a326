//! Marks that act on others, as bombs do: drawing their longest chains, and measuring their groups.

pub(super) mod branches;
pub(super) mod cascade;
mod flat;
mod lanes;
mod network;
pub(super) mod reach;
pub(super) mod uphill;
pub(super) mod walk;

pub(super) use lanes::Lanes;
pub(super) use network::{Component, Network, SpreadOrder, Sweep};
