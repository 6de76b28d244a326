//! `import`, and pasted cases.
