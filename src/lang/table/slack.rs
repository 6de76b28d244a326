//! More time for each run, in a language that starts slowly or compiles as it goes.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::lang::run::program::{BatchOutput, Program, Request, Runner};
use crate::sandbox::{Allowance, Ran};

pub(super) struct WithSlack<Inner> {
    pub(super) inner: Inner,
    /// For a plain run, and for a request to a worker.
    pub(super) plain: Duration,
    pub(super) warm: Duration,
}

fn longer(allowance: Allowance, by: Duration) -> Allowance {
    Allowance { time: allowance.time.saturating_add(by), ..allowance }
}

impl Program for WithSlack<Arc<dyn Program>> {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.inner.run(request, longer(allowance, self.plain))
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(WithSlack { inner: self.inner.clone().runner(), plain: self.plain, warm: self.warm })
    }

    fn starts_slowly(&self) -> bool {
        true
    }
}

impl Runner for WithSlack<Box<dyn Runner>> {
    fn answer(&mut self, requests: &[Request<'_>], allowance: Allowance) -> Result<BatchOutput> {
        self.inner.answer(requests, longer(allowance, self.warm))
    }

    fn is_fast(&self) -> bool {
        self.inner.is_fast()
    }

    fn distrust(&mut self) {
        self.inner.distrust();
    }

    fn hand_over(&mut self) {
        self.inner.hand_over();
    }
}
