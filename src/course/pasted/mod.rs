//! Reading test cases as challenges post them.
