//! Zeroed memory for tables with an entry per position.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// The size of a huge page on common processors.
const HUGE_PAGE: usize = 2 << 20;

/// A zeroed slice on huge pages, where the system offers them. A 4x4 sweep touches
/// over 100 MB, and on small pages it would spend longer in page faults than at work.
pub(crate) struct Buffer<T> {
    map: MmapMut,
    bytes: usize,
    entry: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        let mapped = if bytes < HUGE_PAGE { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        let map = MmapMut::map_anon(mapped).unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()));
        // Only advice: a kernel that refuses it gives small pages.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Self { map, bytes, entry: PhantomData }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[..self.bytes])
    }
}
