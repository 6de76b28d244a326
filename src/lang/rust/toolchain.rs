//! Which rustc there is. Asking costs as much as a short hunt, so the answers are cached until
//! the toolchain changes, and builds call the real rustc and not rustup's stand-in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::lang::build::cache::{Cache, CacheKey, Made};
use crate::lang::build::tools::{Tool, ask, on_path, stamp};

pub(super) struct Toolchain {
    pub(super) rustc: Tool,
    /// The target triple.
    pub(super) host: String,
}

impl Toolchain {
    pub(super) fn find(cache: &Cache) -> Result<Toolchain> {
        let proxy = on_path("rustc")
            .context("rustc is not on the PATH; install Rust from https://rustup.rs, then open a new terminal")?;
        let rustup =
            std::env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".rustup")));
        let choice = (std::env::var_os("RUSTUP_TOOLCHAIN"), rustup.map(|home| stamp(&home.join("settings.toml"))));
        let key = CacheKey::new("sysroot").with(stamp(&proxy)).with(format!("{choice:?}"));
        let mut sysroot = PathBuf::from(remembered(cache, key, &proxy, &["--print", "sysroot"])?);
        if !sysroot.is_dir() {
            sysroot = answer(&proxy, &["--print", "sysroot"])?.into();
        }
        let real = Some(sysroot.join("bin/rustc")).filter(|real| real.is_file()).unwrap_or(proxy);
        let version = remembered(cache, CacheKey::new("version").with(stamp(&real)), &real, &["-vV"])?;
        let mut rustc = Tool::at(real);
        rustc.readable.push(sysroot.join("lib"));
        rustc.identity += &version;
        rustc.also_run(
            &on_path("cc").context("rustc needs the linker `cc`, which is not on the PATH; install gcc or clang")?,
        );
        let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default().to_owned();
        Ok(Toolchain { rustc, host })
    }
}

fn remembered(cache: &Cache, key: CacheKey, rustc: &Path, question: &[&str]) -> Result<String> {
    Ok(String::from_utf8(cache.get_or(key, || Ok(Made::Lasting(answer(rustc, question)?.into_bytes())))?)?)
}

fn answer(rustc: &Path, question: &[&str]) -> Result<String> {
    ask(rustc, question)?.map_err(|said| {
        anyhow!("{} does not work; install Rust from https://rustup.rs. It says: {said}", rustc.display())
    })
}
