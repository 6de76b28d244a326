//! Answers in Python, JavaScript and Ruby.
