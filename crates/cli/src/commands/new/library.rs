//! Where a new crate gets arena2048 from.

use std::path::Path;
use std::str::FromStr;
use std::{env, fs, io};

use toml::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Library {
    /// An absolute path, since the crate lies in another folder than the one that it was typed in.
    Folder(String),
    Git {
        url: String,
        commit: Option<String>,
    },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum LibraryError {
    #[error("expected a folder with arena2048's Cargo.toml, or a git URL with its scheme")]
    NotTheSource,
    #[error("Cargo takes such a URL as ssh://{host}/{path}")]
    ShortSshUrl { host: String, path: String },
    #[error("Cargo takes only paths in Unicode")]
    NotUnicode,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Library {
    /// What this program was built from: the repository that `cargo install` took it from, or else
    /// `folder` if that still holds the whole source.
    pub fn of_this_program(folder: &str) -> Option<Self> {
        let program = env::current_exe().ok();
        let installed = program.and_then(|program| Self::installed_from_git(&program));
        let has = |name| Path::new(folder).join(name).exists();
        // An unpacked package lacks the inner crates, which are not published. A folder that Cargo
        // has marked is in its cache, and may be deleted at any time.
        let is_usable = is_source(Path::new(folder)) && has("crates") && !has(".cargo-ok");
        installed.or_else(|| is_usable.then(|| Self::Folder(folder.to_owned())))
    }

    /// `cargo install` lists what it put in `ROOT/bin` in `ROOT/.crates.toml`, under keys like
    /// `arena2048 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn installed_from_git(program: &Path) -> Option<Self> {
        let installed = read_toml(&program.parent()?.parent()?.join(".crates.toml"))?;
        let mut keys = installed.get("v1")?.as_table()?.keys();
        let key = keys.find(|key| key.starts_with("arena2048 "))?;
        let (_, source) = key.strip_suffix(')')?.split_once("(git+")?;
        let (url, commit) = source.rsplit_once('#')?;
        Some(Self::Git {
            url: url.split('?').next()?.to_owned(),
            commit: Some(commit.to_owned()),
        })
    }

    /// The value of the dependency in a manifest.
    pub fn to_toml(&self) -> String {
        let mut table = toml::Table::new();
        let mut set = |key: &str, text: &str| table.insert(key.to_owned(), text.into());
        match self {
            Self::Folder(path) => set("path", path),
            Self::Git { url, commit } => {
                set("git", url);
                commit.as_ref().and_then(|commit| set("rev", commit))
            }
        };
        Value::Table(table).to_string()
    }
}

impl FromStr for Library {
    type Err = LibraryError;

    fn from_str(text: &str) -> Result<Self, LibraryError> {
        if text.contains("://") {
            let url = text.to_owned();
            return Ok(Self::Git { url, commit: None });
        }
        if !is_source(Path::new(text)) {
            return Err(match text.split_once(':') {
                Some((host, path)) if host.contains('@') => LibraryError::ShortSshUrl {
                    host: host.to_owned(),
                    path: path.to_owned(),
                },
                _ => LibraryError::NotTheSource,
            });
        }
        let folder = fs::canonicalize(text)?;
        let folder = folder.to_str().ok_or(LibraryError::NotUnicode)?;
        Ok(Self::Folder(folder.to_owned()))
    }
}

/// Whether `folder` holds arena2048's source.
pub(super) fn is_source(folder: &Path) -> bool {
    let manifest = read_toml(&folder.join("Cargo.toml")).unwrap_or_default();
    let name = || manifest.get("package")?.get("name")?.as_str();
    name() == Some("arena2048")
}

fn read_toml(file: &Path) -> Option<toml::Table> {
    fs::read_to_string(file).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn installed_as(source: &str) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        let list = format!(
            "[v1]\n'arena2048-x 1.0.0 (git+https://example.org/x#1)' = ['x']\n\
             'arena2048 0.1.0 ({source})' = ['arena2048']"
        );
        fs::write(root.path().join(".crates.toml"), list).unwrap();
        Library::installed_from_git(&root.path().join("bin/arena2048")).map(|it| it.to_toml())
    }

    #[test]
    fn a_program_installed_from_git_names_its_repository_and_commit() {
        for query in ["", "?branch=next"] {
            assert_eq!(
                installed_as(&format!("git+https://example.org/a.git{query}#56fc")).unwrap(),
                r#"{ git = "https://example.org/a.git", rev = "56fc" }"#
            );
        }
        assert_eq!(installed_as("path+file:///source"), None);
    }

    #[test]
    fn a_folder_serves_only_while_it_holds_the_whole_source() {
        let folder = tempfile::tempdir().unwrap();
        let name = folder.path().to_str().unwrap();
        assert_eq!(Library::of_this_program(name), None);
        fs::write(
            folder.path().join("Cargo.toml"),
            "package.name = 'arena2048'",
        )
        .unwrap();
        assert_eq!(Library::of_this_program(name), None);
        fs::create_dir(folder.path().join("crates")).unwrap();
        assert_eq!(
            Library::of_this_program(name),
            Some(Library::Folder(name.to_owned()))
        );
        fs::write(folder.path().join(".cargo-ok"), "").unwrap();
        assert_eq!(Library::of_this_program(name), None);
    }
}
