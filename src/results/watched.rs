//! A results folder that is looked at again and again, and read only as far as it has changed.

use std::fs;

use anyhow::Result;

use super::book::Shelf;
use super::store::{INDEX, Index};
use super::{Class, Folder};

pub struct Watched {
    folder: Folder,
    /// Bytes are compared, since a copied file can keep its time.
    index_bytes: Option<Vec<u8>>,
    index: Index,
    shelf: Shelf,
    /// `None` until it has been made from the files as they were last read.
    class: Option<Class>,
}

impl Watched {
    pub fn new(folder: Folder) -> Watched {
        let (index_bytes, index, shelf, class) = Default::default();
        Watched { folder, index_bytes, index, shelf, class }
    }

    /// The same as `Folder::class` would give now.
    pub fn class(&mut self) -> Result<&Class> {
        let mut earlier = self.class.take();
        let bytes = fs::read(self.folder.root.join(INDEX)).ok();
        if earlier.is_none() || bytes != self.index_bytes {
            (self.index, self.index_bytes, earlier) = (self.folder.store().index()?, bytes, None);
        }
        let class = match (self.shelf.read(&self.folder.root)?, earlier) {
            (false, Some(class)) => class,
            (_, earlier) => Class::renewed(
                &self.index,
                &self.shelf.book()?,
                earlier.map(|it| it.grades).unwrap_or_default(),
            ),
        };
        Ok(self.class.insert(class))
    }
}
