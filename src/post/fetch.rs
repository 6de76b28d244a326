//! A link to a question or an answer on Stack Exchange, fetched from its API. Nothing else touches the network.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use ureq::tls::TlsConfig;

use super::Thread;
use super::api::{ApiReply, answer_address};
use crate::text::pattern;

const API: &str = "https://api.stackexchange.com";
const VERSION: &str = "/2.3";
const KEPT_FOR: Duration = Duration::from_secs(3600);
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_BACKOFF: Duration = Duration::from_secs(120);
/// The API gives no more without a key.
const MOST_PAGES: usize = 25;

#[derive(Debug, PartialEq)]
pub(crate) struct Address {
    host: String,
    subject: LinkTarget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum LinkTarget {
    Question(u64),
    Answer(u64),
}

/// What is needed of a thread, as each part costs requests.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ThreadParts {
    Answers,
    WithQuestion,
    Question,
}

impl Address {
    pub(crate) fn read(link: &str) -> Option<Address> {
        const HOST: &str = r"^(?:https?://)?(?:www\.)?([a-z.]+\.stackexchange\.com|(?:[a-z]+\.)?stackoverflow\.com)";
        let whole = pattern!(format!(
            r"{HOST}/(?:a/(\d+)|q/(\d+)|questions/(\d+)(?:/[^/#?]*(?:/(\d+))?)?)[^#]*(?:#(?:answer-)?(\d+)$)?"
        ));
        let found = whole.captures(link)?;
        let number = |groups: &[usize]| groups.iter().find_map(|&group| found.get(group)?.as_str().parse().ok());
        let subject = number(&[2, 5, 6]).map(LinkTarget::Answer).or(number(&[3, 4]).map(LinkTarget::Question))?;
        Some(Address { host: found[1].to_owned(), subject })
    }

    /// Replies are kept in the folder `cache`, and none may be longer than `limit`.
    pub(crate) fn fetch(&self, parts: ThreadParts, cache: &Path, limit: u64) -> Result<Thread> {
        let client = Client::new(&self.host, cache, limit);
        let mut replies = Vec::new();
        let (route, mut question) = match self.subject {
            LinkTarget::Question(id) => (format!("questions/{id}/answers"), Some(id)),
            LinkTarget::Answer(id) => (format!("answers/{id}"), None),
        };
        let needs_answers = parts != ThreadParts::Question || question.is_none();
        while replies.last().map_or(needs_answers, |reply: &ApiReply| reply.has_more) {
            let has_room = replies.len() < MOST_PAGES;
            ensure!(has_room, "it has more than the {MOST_PAGES} pages of answers that the API gives");
            // In this order a new answer or an edit does not move others from page to page.
            let page = format!("&pagesize=100&page={}&sort=creation&order=asc", replies.len() + 1);
            replies.push(client.get(&route, &page)?);
        }
        let first = replies.first().and_then(|reply| reply.items.first());
        ensure!(first.is_some() || question.is_some(), "there is no such answer; it may have been deleted");
        question = question.or(first.and_then(|answer| answer.question_id));
        if let Some(id) = question.filter(|_| parts != ThreadParts::Answers || first.is_none()) {
            let reply = client.get(&format!("questions/{id}"), "")?;
            ensure!(!reply.items.is_empty(), "there is no such question; it may have been deleted");
            replies.push(reply);
        }
        let mut thread = Thread::default();
        replies.into_iter().try_for_each(|reply| reply.add_to(&mut thread)).map_err(anyhow::Error::msg)?;
        for post in thread.posts.iter_mut().filter(|post| post.address.is_none()) {
            post.address = post.id.and_then(|id| answer_address(&format!("https://{}", self.host), id));
        }
        Ok(thread)
    }
}

struct Client<'a> {
    agent: ureq::Agent,
    api: String,
    site: &'a str,
    cache: &'a Path,
    limit: u64,
}

impl<'a> Client<'a> {
    fn new(host: &'a str, cache: &'a Path, limit: u64) -> Client<'a> {
        let own = std::env::var("CADDIE_API").ok().filter(|api| !api.is_empty());
        #[expect(deprecated, reason = "the other provider takes minutes to build, and all that is fetched is public")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| own.is_none()))
            .user_agent(concat!("caddie/", env!("CARGO_PKG_VERSION")))
            .timeout_global(Some(PATIENCE))
            .max_redirects(0)
            .http_status_as_error(false);
        let api = own.as_deref().unwrap_or(API).trim_end_matches('/').trim_end_matches(VERSION).to_owned();
        let site = host.trim_end_matches(".com").trim_end_matches(".stackexchange");
        Client { agent: config.build().into(), api, site, cache, limit }
    }

    fn get(&self, route: &str, query: &str) -> Result<ApiReply> {
        let url = format!("{}{VERSION}/{route}?site={}&filter=withbody{query}", self.api, self.site);
        let (file, backoff) = (self.file(&url), self.file(&self.api));
        let kept = age(&file).filter(|&age| age < KEPT_FOR).and_then(|_| fs::read(&file).ok());
        if let Some(reply) = kept.and_then(|kept| serde_json::from_slice(&kept).ok()) {
            return Ok(reply);
        }
        // The time of that file is when the last `backoff` ends, so that it holds for the next command too.
        let wait = changed(&backoff).and_then(|end| end.duration_since(SystemTime::now()).ok()).unwrap_or_default();
        ensure!(wait <= LONGEST_BACKOFF, "the API asks for a wait of {} seconds; try again then", wait.as_secs());
        std::thread::sleep(wait);

        let unreachable = || format!("cannot reach {}; with no network, give a saved copy of the thread", self.api);
        let response = self.agent.get(&url).call().with_context(unreachable)?;
        let (status, mut body) = (response.status(), Vec::new());
        response.into_body().into_reader().take(self.limit + 1).read_to_end(&mut body).with_context(unreachable)?;
        ensure!(body.len() as u64 <= self.limit, "the API's reply is over the size limit; --case-limit raises it");
        let reply: Option<ApiReply> = serde_json::from_slice(&body).ok();
        if let Some(refusal) = reply.as_ref().and_then(ApiReply::refusal) {
            bail!(refusal);
        }
        let reply = reply.filter(|_| status.is_success());
        let reply = reply.with_context(|| format!("{} gave {status}, and no reply of the API", self.api))?;
        if let Some(seconds) = reply.backoff {
            self.keep(&backoff, b"", SystemTime::now() + KEPT_FOR.min(Duration::from_secs(seconds)))?;
        }
        self.keep(&file, &body, SystemTime::now()).map(|()| reply)
    }

    fn file(&self, url: &str) -> PathBuf {
        self.cache.join(Sha256::digest(url)[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>())
    }

    /// Writes a file whole, and clears away those that have had their hour.
    fn keep(&self, path: &Path, bytes: &[u8], time: SystemTime) -> Result<()> {
        let kept = fs::read_dir(self.cache).into_iter().flatten().flatten().map(|entry| entry.path());
        kept.filter(|path| age(path) > Some(KEPT_FOR)).for_each(|path| drop(fs::remove_file(path)));
        let write = || -> std::io::Result<()> {
            fs::create_dir_all(self.cache)?;
            let mut file = tempfile::NamedTempFile::new_in(self.cache)?;
            file.write_all(bytes)?;
            file.as_file().set_modified(time)?;
            Ok(file.persist(path).map(drop)?)
        };
        write().with_context(|| format!("{}: cannot write it", path.display()))
    }
}

fn changed(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|facts| facts.modified()).ok()
}

fn age(path: &Path) -> Option<Duration> {
    changed(path)?.elapsed().ok()
}
