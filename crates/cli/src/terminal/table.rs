//! Columns that line up, in any script.

use unicode_width::UnicodeWidthStr;

use super::style::FAINT;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Lays out `rows` under `columns`. A header of empty names is left out.
pub(crate) fn render(columns: &[(&str, Align)], rows: &[Vec<String>], indent: usize) -> String {
    let header: Vec<_> = columns.iter().map(|&(name, _)| name.to_owned()).collect();
    let widest = |column: usize| {
        rows.iter()
            .chain([&header])
            .map(|row| row[column].width())
            .max()
    };
    let widths: Vec<_> = (0..columns.len()).filter_map(widest).collect();

    let line = |cells: &[String]| {
        let padded = cells
            .iter()
            .zip(columns)
            .zip(&widths)
            .map(|((cell, (_, align)), width)| {
                let padding = " ".repeat(width - cell.width());
                match align {
                    Align::Left => format!("{cell}{padding}"),
                    Align::Right => format!("{padding}{cell}"),
                }
            });
        let joined = padded.collect::<Vec<_>>().join("  ");
        format!("{}{}", " ".repeat(indent), joined.trim_end())
    };

    let mut text = String::new();
    if header.iter().any(|name| !name.is_empty()) {
        text += &format!("{FAINT}{}{FAINT:#}\n", line(&header));
    }
    text.extend(rows.iter().map(|row| line(row) + "\n"));
    text
}
