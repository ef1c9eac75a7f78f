//! Writing row structs as CSV in memory.

use serde::Serialize;

/// Appends rows to a buffer. The last of them arrive there when this is dropped.
pub(super) struct RowWriter<'a>(csv::Writer<&'a mut Vec<u8>>);

impl<'a> RowWriter<'a> {
    pub fn new(text: &'a mut Vec<u8>) -> Self {
        // One is made for every game, so its own buffer is only large enough for a usual row.
        let mut builder = csv::WriterBuilder::new();
        builder.has_headers(false).buffer_capacity(256);
        Self(builder.from_writer(text))
    }

    pub fn write(&mut self, row: &impl Serialize) {
        let written = self.0.serialize(row);
        written.expect("every row has the same columns");
    }
}

/// The names of the fields of `Row`, as a line of CSV without its line end.
pub(super) fn header<Row: Default + Serialize>() -> String {
    let mut text = Vec::new();
    // The csv crate writes a header only above a row.
    RowWriter(csv::Writer::from_writer(&mut text)).write(&Row::default());
    let names = text.into_iter().take_while(|&byte| byte != b'\n');
    names.map(char::from).collect()
}
