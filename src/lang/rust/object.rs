//! How `worker/` becomes an object, and how that is linked into a solution.

pub(super) const NAME: &str = "worker.o";
pub(super) const HOST: &str = "x86_64-unknown-linux-gnu";
pub(super) const FLAGS: [&str; 5] =
    ["--crate-type=lib", "--emit=obj", "-Copt-level=2", "-Cpanic=abort", "-Ccodegen-units=1"];
pub(super) const ROOT: &str = include_str!("worker/main.rs");

macro_rules! parts {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("worker/", $name)))),*] };
}
pub(super) const PARTS: &[(&str, &str)] =
    parts!["batch.rs", "children.rs", "heap.rs", "looping.rs", "protocol.rs", "snapshot.rs", "system.rs"];

/// Links the object in, and routes to it each function that it has a `__wrap_` for.
pub(super) fn link_flags() -> Vec<String> {
    let wrapped = PARTS.iter().map(|(_, code)| code).chain([&ROOT]).flat_map(|code| code.split("__wrap_").skip(1));
    let wraps: String =
        wrapped.filter_map(|rest| rest.split([',', '(']).next()).map(|name| format!(",--wrap={name}")).collect();
    vec![format!("-Clink-arg={NAME}"), format!("-Clink-arg=-Wl{wraps}")]
}
