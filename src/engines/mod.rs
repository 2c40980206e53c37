//! The native engines. They find answers, and know nothing of the oracle or the encoder.

pub(crate) mod course;
pub(crate) mod lanes;
pub(crate) mod learning;
