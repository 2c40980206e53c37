//! The native part of the Python package. It converts arguments and results, and leaves every decision and
//! every word to the library. `satoku/_native.pyi` has its types.

mod arrow;
mod batch;
mod cells;
mod chunk;
mod columns;
mod errors;
mod grid;
mod grid_methods;
mod hint;
mod many;
mod one;
mod patience;
mod piece;
mod reading;
mod rows;
mod source;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::arrow::ArrowColumn;
    #[pymodule_export]
    use super::grid::PyGrid;
    #[pymodule_export]
    use super::hint::{Drawable, hint};
    #[pymodule_export]
    use super::many::{
        canonical_many, count_many, rate_many, shuffle_many, solve_many, verify_many,
    };
    #[pymodule_export]
    use super::one::{
        candidates, canonical, count, decode, encode, explain, generate, rate, read, shuffle,
        solve, verify,
    };
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python gives it this name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
