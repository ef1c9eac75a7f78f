//! Where a new crate gets arena2048 from.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use toml::Value;

#[derive(Clone, Debug)]
pub(super) enum Library {
    /// This version, from crates.io.
    Published,
    /// An absolute path, since the crate lies in another folder than the one that it was typed in.
    Folder(String),
    Git(String),
}

impl Library {
    /// The value of the dependency in a manifest.
    pub fn to_toml(&self) -> String {
        match self {
            Self::Published => Value::from(env!("CARGO_PKG_VERSION")).to_string(),
            Self::Folder(path) => format!("{{ path = {} }}", Value::from(path.as_str())),
            Self::Git(url) => format!("{{ git = {} }}", Value::from(url.as_str())),
        }
    }
}

impl FromStr for Library {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains("://") {
            return Ok(Self::Git(text.to_owned()));
        }
        if !is_source(Path::new(text)) {
            return Err(match text.split_once(':') {
                Some((host, path)) if host.contains('@') => {
                    format!("Cargo takes such a URL as ssh://{host}/{path}")
                }
                _ => "expected a folder with arena2048's Cargo.toml, or a git URL with its scheme"
                    .to_owned(),
            });
        }
        let folder = fs::canonicalize(text).map_err(|error| error.to_string())?;
        let folder = folder.to_str().ok_or("Cargo takes only paths in Unicode")?;
        Ok(Self::Folder(folder.to_owned()))
    }
}

/// Whether `folder` holds arena2048's source.
pub(super) fn is_source(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let name = || manifest.get("package")?.get("name")?.as_str();
    name() == Some("arena2048")
}
