//! Answers in C, Java and Octave.
