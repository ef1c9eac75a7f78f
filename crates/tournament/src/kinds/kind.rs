//! A kind of AI: from options, through preparation, to an agent for each game.
#![warn(missing_docs)]

use std::fmt;
use std::sync::Arc;

use arena2048_game::agent::{Computer, Player, Role};
use arena2048_game::options::{
    CheckedOptions, Entry, Options, Place, Preparation, PrepareError, Version,
};
use arena2048_game::random::Digest;
use arena2048_game::referee::{Agent, InProcess, Seat, catch_panic};
use arena2048_game::sys::Clock;

use crate::code::CompiledCode;

/// A prepared entrant, which gives each worker a seat.
pub type SeatMaker = Arc<dyn Fn(&Clock) -> Box<dyn Seat> + Send + Sync>;

/// The kind of the Players that `arena2048.evaluate` is given in Python.
pub const PYTHON_KIND: &str = "python";

/// The option in which such a Player records how many games it may be asked about in one call.
pub const BATCH_SIZE: &str = "batch_size";

/// The slow work of preparing one entrant, whose options are already checked.
pub(crate) type Preparer = Box<dyn FnOnce(&Preparation) -> Result<SeatMaker, PrepareError> + Send>;

/// Expands a table of one side into its members.
pub(crate) type Members = fn(Role, &mut Options) -> Vec<Member>;

/// One of the entrants that a table stands for.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub name: String,
    /// The keys in which it differs from the table.
    pub entries: Vec<Entry>,
    /// Whether the table can only mean this one member, which then takes the table's `name`.
    pub is_only: bool,
    /// Whether it has handed in nothing that can play.
    pub is_missing: bool,
}

/// A kind of Player or Computer, which a config names with `kind = "..."`.
///
/// Its `setup` function reads [`Options`] and returns a function that makes an agent, which is
/// called once for each game. `setup` also runs whenever a config is checked or the options are
/// listed, so it should be quick and do nothing else. Slow work belongs in
/// [`prepared_player`](Self::prepared_player).
#[derive(Clone)]
pub struct Kind {
    role: Role,
    description: String,
    setup: Arc<dyn Fn(&mut Options) -> Preparer + Send + Sync>,
    /// Stands for its code in a fingerprint.
    code: Option<Digest>,
    pub(crate) sources: CompiledCode,
    /// Whether its agents are other programs.
    #[doc(hidden)]
    pub is_external: bool,
    pub(crate) members: Option<Members>,
}

impl Kind {
    /// A kind of Player, with a one-line description.
    ///
    /// ```
    /// # use arena2048::prelude::*;
    /// # struct Mine { greed: f64 }
    /// # impl Player for Mine {
    /// #     fn choose_move(&mut self, turn: &mut Turn) -> Direction { Direction::Left }
    /// # }
    /// let kind = Kind::player("My first bot", |options| {
    ///     let greed = options.number("greed", 0.5, 0.0..=1.0, "weight of points");
    ///     move || Mine { greed }
    /// });
    /// ```
    pub fn player<P, Make>(
        description: &str,
        setup: impl Fn(&mut Options) -> Make + Send + Sync + 'static,
    ) -> Self
    where
        P: Player + 'static,
        Make: Fn() -> P + Send + Sync + 'static,
    {
        Self::prepared_player(description, move |options| ready(setup(options)))
    }

    /// A kind of Computer, with a one-line description.
    pub fn computer<C, Make>(
        description: &str,
        setup: impl Fn(&mut Options) -> Make + Send + Sync + 'static,
    ) -> Self
    where
        C: Computer + 'static,
        Make: Fn() -> C + Send + Sync + 'static,
    {
        Self::prepared_computer(description, move |options| ready(setup(options)))
    }

    /// A kind of Player with slow work to do first. `setup` returns that work, which runs once for
    /// each entrant, with no time limit, and returns the function that makes agents.
    ///
    /// ```
    /// # use std::sync::Arc;
    /// # use arena2048::prelude::*;
    /// # struct Mine { weights: Arc<Vec<u8>> }
    /// # impl Player for Mine {
    /// #     fn choose_move(&mut self, turn: &mut Turn) -> Direction { Direction::Left }
    /// # }
    /// let kind = Kind::prepared_player("Plays by stored weights", |options| {
    ///     let file = options.file("weights", "file to load");
    ///     move |_: &Preparation| {
    ///         let weights = Arc::new(std::fs::read(file.ok_or("give `weights`")?)?);
    ///         Ok(move || Mine { weights: weights.clone() })
    ///     }
    /// });
    /// ```
    pub fn prepared_player<P, Make, Prepare>(
        description: &str,
        setup: impl Fn(&mut Options) -> Prepare + Send + Sync + 'static,
    ) -> Self
    where
        P: Player + 'static,
        Make: Fn() -> P + Send + Sync + 'static,
        Prepare: FnOnce(&Preparation) -> Result<Make, PrepareError> + Send + 'static,
    {
        Self::new(Role::Player, description, move |options| {
            in_process(setup(options), Agent::player)
        })
    }

    /// A kind of Computer with slow work to do first; see [`prepared_player`](Self::prepared_player).
    pub fn prepared_computer<C, Make, Prepare>(
        description: &str,
        setup: impl Fn(&mut Options) -> Prepare + Send + Sync + 'static,
    ) -> Self
    where
        C: Computer + 'static,
        Make: Fn() -> C + Send + Sync + 'static,
        Prepare: FnOnce(&Preparation) -> Result<Make, PrepareError> + Send + 'static,
    {
        Self::new(Role::Computer, description, move |options| {
            in_process(setup(options), Agent::computer)
        })
    }

    /// Gives the kind's source code, usually by `include_str!`. An entrant's fingerprint then
    /// changes with that text, and not with every new build of the program, and a run keeps a copy.
    ///
    /// Call it once for each file that the kind uses, its main file last. While the texts use more
    /// modules or included files than were given, the kind counts by the whole program too.
    #[must_use]
    pub fn source(mut self, source: &'static str) -> Self {
        self.code = Some(Digest::of_source(source));
        self.sources.add(source);
        self
    }

    /// Names all the files that the kind was compiled from. The first is its [`source`](Self::source).
    #[doc(hidden)]
    pub fn source_files(self, files: &[(&str, &'static [u8])]) -> Self {
        let sources = CompiledCode::complete(files);
        Self { sources, ..self }
    }

    /// Like [`source`](Self::source), for a kind that is shipped.
    #[doc(hidden)]
    pub fn version(self, version: Version) -> Self {
        let code = Some(version.digest());
        Self { code, ..self }
    }

    /// The side that it plays.
    pub fn role(&self) -> Role {
        self.role
    }

    /// What it does, in one line.
    pub fn description(&self) -> &str {
        &self.description
    }

    pub(crate) fn new(
        role: Role,
        description: &str,
        setup: impl Fn(&mut Options) -> Preparer + Send + Sync + 'static,
    ) -> Self {
        Self {
            role,
            description: description.to_owned(),
            setup: Arc::new(setup),
            code: None,
            sources: CompiledCode::default(),
            is_external: false,
            members: None,
        }
    }

    /// A kind whose agents are other programs, so that no code of ours is in their fingerprint.
    pub(crate) fn external(
        role: Role,
        description: &str,
        setup: impl Fn(&mut Options) -> Preparer + Send + Sync + 'static,
    ) -> Self {
        Self {
            is_external: true,
            code: Some(Digest::of_source("")),
            ..Self::new(role, description, setup)
        }
    }

    /// A kind of Player that lives in the program that calls us, so that its options alone are its
    /// fingerprint. `setup` gives no seats for one that is played as a `BatchPlayer`.
    #[doc(hidden)]
    pub fn of_caller(
        setup: impl Fn(&mut Options) -> Option<SeatMaker> + Send + Sync + 'static,
    ) -> Self {
        Self::external(Role::Player, "", move |options| {
            let no_seats: SeatMaker = Arc::new(|_| unreachable!("its games go to the caller"));
            Box::new(ready(setup(options).unwrap_or(no_seats)))
        })
    }

    #[doc(hidden)]
    pub fn code_digest(&self) -> Option<Digest> {
        self.code
    }

    /// Reads an entrant's options. `None`, with the problem reported, if the kind panics.
    pub(crate) fn check(&self, options: &mut Options) -> Option<Preparer> {
        let checked = catch_panic(|| (self.setup)(options));
        checked.map_err(|panic| options.reject("kind", panic)).ok()
    }

    /// The options that it takes when given none.
    #[doc(hidden)]
    pub fn default_options(&self) -> CheckedOptions {
        let mut options = Options::new(Vec::new(), Place::default());
        self.check(&mut options);
        options.finish()
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kind({}: {})", self.role, self.description)
    }
}

/// A preparation with nothing to do.
fn ready<Make>(make: Make) -> impl FnOnce(&Preparation) -> Result<Make, PrepareError> {
    move |_| Ok(make)
}

fn in_process<A: 'static, Make: Fn() -> A + Send + Sync + 'static>(
    prepare: impl FnOnce(&Preparation) -> Result<Make, PrepareError> + Send + 'static,
    to_agent: fn(A) -> Agent<'static>,
) -> Preparer {
    Box::new(move |preparation| {
        let make = Arc::new(prepare(preparation)?);
        Ok(Arc::new(move |clock| {
            let make = Arc::clone(&make);
            Box::new(InProcess::new(move || to_agent(make()), clock.clone()))
        }))
    })
}
