//! Functions: finding a signature, and the program that calls the function through the driver.

mod binding;
mod callees;
mod guess;
mod head;
mod read;
mod search;
mod shapes;
mod signature;
mod types;
mod wrapper;

pub(in crate::lang) use binding::Binding;
pub(super) use callees::Callees;
pub(super) use head::stands_for_main;
pub(super) use signature::Signature;
pub(super) use wrapper::Callee;
