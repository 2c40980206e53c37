//! Where the workers get their batches.

/// Items of work.
pub trait Supply: Iterator<Item: Send> + Send {
    /// Whether the next item may join the batch that `last` is in.
    fn can_extend(&mut self, _last: &Self::Item) -> bool {
        false
    }

    /// Adds up to `most` items that can be had faster than one by one.
    fn extend_in_bulk(&mut self, _batch: &mut Vec<Self::Item>, _most: usize) {}

    /// What there is to tell once the items have run out.
    fn last_notes(&mut self) -> Vec<String> {
        Vec::new()
    }
}

impl<T: Sync> Supply for std::slice::Iter<'_, T> {}
