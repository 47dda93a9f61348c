/// A list with room at its end, so that adding to it need not branch on whether there is anything to add.
#[derive(Default)]
pub(super) struct List<T> {
    items: Vec<T>,
    pub len: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    pub fn all(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> T {
        self.items[at]
    }

    #[inline(always)]
    pub fn add_if(&mut self, wanted: bool, item: T) {
        self.room()[0] = item;
        self.len += usize::from(wanted);
    }

    /// The next four places. Whoever fills some adds them to `len`.
    #[inline(always)]
    pub fn room(&mut self) -> &mut [T] {
        if self.len + 4 > self.items.len() {
            self.grow();
        }
        &mut self.items[self.len..self.len + 4]
    }

    #[cold]
    fn grow(&mut self) {
        self.items.resize(self.len + 1024, T::default());
    }
}
