//! The description of a network in its file, in lines of `key value`. It holds no dates or
//! durations, so that the same training gives the same bytes.

use std::fmt;
use std::str::FromStr;

use arena2048_game::random::Digest;
use arena2048_game::rules::Rules;

use super::frame::Frame;
use crate::learn::error::{Damage, FileProblem};
use crate::learn::{LearningMethod, TrainingSettings, Tuples};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::learn) struct Header {
    /// The tuples of the stored weights. Early in training they are shorter than those of
    /// `settings`.
    pub tuples: Tuples,
    pub rules: String,
    pub settings: TrainingSettings,
    /// Only for people to read.
    pub earlier_methods: Vec<String>,
    pub games: u64,
    pub moves: u64,
    /// The learner's `typical_error`.
    pub typical_error: f32,
    /// In a packed file, every weight of a tuple is a multiple of this.
    pub packing_step: Option<f64>,
}

impl Header {
    pub fn new(rules: &Rules, tuples: Tuples, settings: TrainingSettings) -> Self {
        Self {
            tuples,
            rules: rules.to_string(),
            settings,
            earlier_methods: Vec::new(),
            games: 0,
            moves: 0,
            typical_error: 0.0,
            packing_step: None,
        }
    }

    /// A hash that identifies the file, computed without reading its weights.
    pub fn identity(file: &[u8]) -> Result<Digest, FileProblem> {
        let frame = Frame::read(file)?;
        Self::parse(frame.header)?;
        Ok(Digest::of([frame.header, &frame.checksum.to_le_bytes()]))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, FileProblem> {
        let text = String::from_utf8_lossy(bytes);
        let lines = HeaderLines(&text);
        let size = lines.get("board")?;
        let tuples = |key| {
            Tuples::parse(&lines.get::<String>(key)?, size).map_err(|_| Damage::HeaderKey(key))
        };
        let settings = TrainingSettings {
            tuples: tuples("final_tuples")?,
            seed: lines.get("seed")?,
            optimism: lines.get("optimism")?,
            grow_after: lines.get("grow_after")?,
            has_adversary: lines.all("adversary").eq(["true"]),
            method: LearningMethod {
                rate: lines.get("rate")?,
                coherence: lines.get("coherence")?,
                lambda: lines.get("lambda")?,
                restart: lines.get("restart")?,
            },
        };
        let is_packed = lines.all("packing_step").next().is_some();
        Ok(Self {
            tuples: tuples("tuples")?,
            rules: lines.get("rules")?,
            settings,
            earlier_methods: lines.all("earlier").map(str::to_owned).collect(),
            games: lines.get("games")?,
            moves: lines.get("moves")?,
            typical_error: lines.get("typical_error")?,
            packing_step: is_packed.then(|| lines.get("packing_step")).transpose()?,
        })
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (settings, method) = (&self.settings, &self.settings.method);
        let mut line = |key: &str, value: &dyn fmt::Display| write!(f, "\n{key} {value}");
        line("board", &self.tuples.size())?;
        line("tuples", &self.tuples)?;
        line("rules", &self.rules)?;
        line("games", &self.games)?;
        line("moves", &self.moves)?;
        line("final_tuples", &settings.tuples)?;
        line("seed", &settings.seed)?;
        line("optimism", &settings.optimism)?;
        line("grow_after", &settings.grow_after)?;
        if settings.has_adversary {
            line("adversary", &true)?;
        }
        line("rate", &method.rate)?;
        line("coherence", &method.coherence)?;
        line("lambda", &method.lambda)?;
        line("restart", &method.restart)?;
        line("typical_error", &self.typical_error)?;
        for earlier in &self.earlier_methods {
            line("earlier", earlier)?;
        }
        if let Some(step) = self.packing_step {
            line("packing_step", &step)?;
        }
        // An empty line ends it, for whoever reads it with `sed`.
        f.write_str("\n\n")
    }
}

struct HeaderLines<'a>(&'a str);

impl HeaderLines<'_> {
    fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        let lines = self.0.lines();
        lines.filter_map(move |line| line.strip_prefix(key)?.strip_prefix(' '))
    }

    fn get<T: FromStr>(&self, key: &'static str) -> Result<T, Damage> {
        let value = self.all(key).next().and_then(|value| value.parse().ok());
        value.ok_or(Damage::HeaderKey(key))
    }
}
