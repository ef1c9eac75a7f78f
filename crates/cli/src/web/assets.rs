//! The page's files, embedded in the binary.

use super::message::Reply;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "page.css",
    "board.css",
    "tables.css",
    "api.js",
    "board.js",
    "curve.js",
    "dom.js",
    "ending.js",
    "input.js",
    "losses.js",
    "main.js",
    "mistakes.js",
    "motion.js",
    "pace.js",
    "panel.js",
    "person-game.js",
    "play.js",
    "replay.js",
    "replay-frames.js",
    "results.js",
    "run.js",
    "run-games.js",
    "saved-games.js",
    "setup.js",
    "standings.js",
    "storage.js",
    "watch.js",
];

pub(super) fn find(name: &str) -> Option<Reply> {
    let name = if name.is_empty() { "index.html" } else { name };
    let &(_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let content_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply::new(content_type, text))
}
