//! The replies of Stack Exchange's API.

use serde::Deserialize;
use serde_json::error::Category;

use super::{PagePart, Post, Thread, markup};
use crate::text::{Flaw, pattern};

/// A reply, or one of its items, so that pages and items may be saved in any nesting.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ApiReply {
    #[serde(alias = "answers")]
    pub(super) items: Vec<ApiReply>,
    pub(super) has_more: bool,
    /// The seconds to wait before the next request.
    pub(super) backoff: Option<u64>,
    error_name: Option<String>,
    error_message: Option<String>,
    answer_id: Option<u64>,
    pub(super) question_id: Option<u64>,
    link: Option<String>,
    owner: Owner,
    body: Option<String>,
    body_markdown: Option<String>,
}

#[derive(Default, Deserialize)]
struct Owner {
    display_name: Option<String>,
    link: Option<String>,
}

/// One reply, several in a row, or a list of replies or of items.
pub(super) fn read(text: &str) -> Result<Thread, Flaw> {
    let replies = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    let replies: Vec<ApiReply> = replies.map_err(|error| match error.classify() {
        Category::Eof => Flaw::new(error.line(), "the JSON is cut off"),
        _ => Flaw::new(error.line(), format!("this is not the API's JSON: {error}")),
    })?;
    let mut thread = Thread { has_more: replies.iter().all(|reply| reply.has_more), ..Thread::default() };
    replies.into_iter().try_for_each(|reply| reply.add_to(&mut thread)).map_err(|cause| Flaw::new(1, cause))?;
    Ok(thread)
}

/// The short address of an answer, on the site of any other address.
pub(super) fn answer_address(on_its_site: &str, id: u64) -> Option<String> {
    Some(format!("{}/a/{id}", pattern!("^https?://[^/]+").find(on_its_site)?.as_str()))
}

impl ApiReply {
    pub(super) fn refusal(&self) -> Option<String> {
        let (name, message) =
            (self.error_name.as_ref()?, markup::unescaped(self.error_message.as_deref().unwrap_or_default()));
        Some(match name.as_str() {
            "throttle_violation" => format!("the API's quota of requests is spent for now: {message}"),
            _ => format!("the API refused with {name}: {message}"),
        })
    }

    /// The Markdown has the tabs that the HTML has lost.
    fn blocks(&self) -> Option<Vec<PagePart>> {
        let written = self.body_markdown.as_ref().map(|text| markup::markdown(&markup::unescaped(text)));
        written.or_else(|| Some(markup::html(self.body.as_ref()?).blocks))
    }

    pub(super) fn add_to(self, thread: &mut Thread) -> Result<(), String> {
        if let Some(refusal) = self.refusal() {
            return Err(refusal);
        }
        let is_question = self.question_id.is_some() && self.link.as_ref().is_none_or(|link| !link.contains('#'));
        match (self.blocks(), self.answer_id) {
            (Some(blocks), None) if is_question => {
                thread.question.get_or_insert_with(|| markup::fenced(&blocks));
            }
            (Some(blocks), id) => {
                let address = self.link.or_else(|| answer_address(self.owner.link.as_ref()?, id?));
                let author = self.owner.display_name.as_deref().map(markup::unescaped);
                thread.posts.push(Post { id, address, author, ..Post::of(blocks) });
            }
            (None, Some(id)) => return Err(format!("answer {id} has no `body`; ask the API with `filter=withbody`")),
            (None, None) => {}
        }
        self.items.into_iter().try_for_each(|item| item.add_to(thread))
    }
}
