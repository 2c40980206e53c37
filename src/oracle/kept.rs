//! What a thread keeps for the last few shapes that it met.
//!
//! Loading a shape's formula takes as long as dozens of checks, so it is worth keeping. varisat's
//! solver cannot move between threads, so each thread keeps its own.

use crate::grid::Shape;

const KEPT_SHAPES: usize = 4;

pub(super) struct Kept<T>(Vec<(Shape, T)>);

impl<T> Kept<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn get_or_make(&mut self, shape: Shape, make: impl FnOnce(Shape) -> T) -> &mut T {
        let index = self.0.iter().position(|(kept, _)| *kept == shape).unwrap_or_else(|| {
            self.0.truncate(KEPT_SHAPES - 1);
            self.0.insert(0, (shape, make(shape)));
            0
        });
        &mut self.0[index].1
    }
}
