//! The tests of posts.
