//! More time for each run, in a language that starts slowly or compiles as it goes.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::lang::run::program::{Answers, Program, Request, Runner};
use crate::sandbox::{Allowance, Ran};

pub(super) struct Slack<Inner>(pub(super) Inner, pub(super) Duration);

impl<Inner> Slack<Inner> {
    fn longer(&self, allowance: Allowance) -> Allowance {
        Allowance { time: allowance.time.saturating_add(self.1), ..allowance }
    }
}

impl Program for Slack<Arc<dyn Program>> {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.0.run(request, self.longer(allowance))
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(Slack(self.0.clone().runner(), self.1))
    }
}

impl Runner for Slack<Box<dyn Runner>> {
    fn answer(&mut self, requests: &[Request<'_>], allowance: Allowance) -> Result<Answers> {
        self.0.answer(requests, self.longer(allowance))
    }

    fn is_fast(&self) -> bool {
        self.0.is_fast()
    }

    fn distrust(&mut self) {
        self.0.distrust();
    }

    fn hand_over(&mut self) {
        self.0.hand_over();
    }
}
