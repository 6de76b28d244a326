fn main() -> std::process::ExitCode {
    caddie::conformance(env!("CARGO_MANIFEST_DIR"))
}
