//! A user's program, written against every public item of version 0.1.
//!
//! **Never edit this file.** If it stops compiling or passing, the library has broken its users:
//! mend the library. Items of a later version get a file of their own.
//!
//! It asserts only what the docs promise, and so no score of a Player that may yet get better.

// New lints and deprecations must not call for an edit either.
#![allow(warnings, clippy::all)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use arena2048::agent::{Analysis, Computer, Placement, Player, Role, Scenario, Turn};
use arena2048::champion::{Champion, Knowledge};
use arena2048::config::{Config, ConfigError, Entrant, Plan};
use arena2048::exact::Solution;
use arena2048::game::{
    ClockKind, Event, Game, GameManager, GameRecord, IllegalStep, Observer, Offence, Outcome,
    Phase, TimeControl,
};
use arena2048::learn::{self, Environment, Network, NetworkError};
use arena2048::random::{Deal, Rng};
use arena2048::registry::{Cancel, Kind, Options, Preparation, PrepareError, Registry};
use arena2048::report::{Report, ReportError, Standing};
use arena2048::results::{
    self, FolderError, Missing, Pick, ReadError, Replay, Replays, Verified, WriteError,
};
use arena2048::rules::{
    Cell, Cells, Direction, Directions, Grid, ParseDirectionError, ParseGridError, Preset, Rules,
    RulesBuilder, RulesError, Size, SizeError, Slide, Tile,
};
use arena2048::search::{
    Adversary, BuiltIn, Corner, Evaluation, Expectimax, Limit, MinChance, Minimax, Shape,
    ShapeWeights,
};
use arena2048::tournament::{Progress, Run, RunError, Tournament, Withdrawal};

mod short_paths {
    use arena2048::{
        Analysis, Cell, Computer, Config, Deal, Direction, Evaluation, GameManager, GameRecord,
        Grid, Kind, Options, Outcome, Placement, Player, Preset, Registry, Rng, Role, Rules, Size,
        Tile, TimeControl, Tournament, Turn,
    };
}

mod prelude {
    use arena2048::prelude::{
        Analysis, Cell, Computer, Direction, Evaluation, Grid, Kind, Options, Placement, Player,
        Preparation, Tile, Turn,
    };
}

/// Compiles only if each type has the traits. `Send` and `Sync` are lost by a private change.
macro_rules! implements {
    ([$($bounds:tt)*] $($type:ty),* $(,)?) => {
        const _: () = {
            const fn check<T: $($bounds)*>() {}
            $(check::<$type>();)*
        };
    };
}

implements!([Copy + Debug + Eq + Hash + Send + Sync] Cell, Cells, Deal, Direction, Directions,
    Grid, Offence, Outcome, Placement, Preset, Role, Size, Tile);
implements!([Copy + Debug + Eq + Send + Sync] ClockKind, Event, Limit, Phase, Pick, Slide,
    TimeControl, learn::Step, results::Step);
implements!([Copy + Debug + PartialEq + Send + Sync] Analysis, MinChance, ShapeWeights);
implements!([Copy + Debug + Send + Sync] Corner, Progress<'static>);
implements!([Clone + Debug + Eq + Send + Sync] GameRecord, IllegalStep, Missing,
    ParseDirectionError, ParseGridError, Rng, RulesError, SizeError, Verified, Withdrawal);
implements!([Clone + Debug + Send + Sync] BuiltIn, Cancel, Config, ConfigError, Entrant,
    Environment, Game, GameManager, Kind, Network, Registry, Replay, Replays, Report, Rules,
    RulesBuilder, Run, Scenario, Shape, Solution, Standing);
implements!([Debug + Send] Options, Plan, Tournament, Turn<'static>);
implements!([Debug + Sync] Preparation<'static>);
implements!([Ord] Cell, Deal, Direction, Role, Tile);
implements!([PartialEq + From<Preset>] Rules);
implements!([Display] Cell, Direction, Directions, Grid, Missing, Outcome, Preset, Role, Rules,
    Size, Tile);
implements!([Default] Analysis, Cancel, Cells, ClockKind, Corner, Directions, Limit, MinChance,
    Preset, Registry, Rules, Shape, ShapeWeights, TimeControl, Verified);
implements!([Error + Send + Sync + 'static] ConfigError, FolderError, IllegalStep, NetworkError,
    ParseDirectionError, ParseGridError, ReadError, ReportError, RulesError, RunError, SizeError,
    WriteError);
implements!([ExactSizeIterator<Item = Cell>] Cells);
implements!([ExactSizeIterator<Item = Direction>] Directions);
implements!([Evaluation] Arc<dyn Evaluation>, BuiltIn, Corner, Network, Shape, fn(&Grid) -> f64);
implements!([Player + Debug] Expectimax<Shape>, Minimax<Shape>);
implements!([Player + Debug] Champion);
implements!([Clone + Debug + Send + Sync] Knowledge);
implements!([Player] Box<dyn Player>);
implements!([Computer + Debug] Adversary<Shape>);
implements!([Computer] Box<dyn Computer>);
implements!([Observer] fn(Event, &Game));

/// Compiles only if each function has the signature.
macro_rules! signatures {
    ($($function:path: $signature:ty;)*) => { $(const _: $signature = $function;)* };
}

signatures! {
    Cell::new: fn(usize, usize) -> Cell;
    Cell::row: fn(Cell) -> usize;
    Cell::column: fn(Cell) -> usize;
    Cells::contains: fn(Cells, Cell) -> bool;
    Cells::is_empty: fn(Cells) -> bool;
    Direction::index: fn(Direction) -> usize;
    Direction::as_str: fn(Direction) -> &'static str;
    Directions::contains: fn(Directions, Direction) -> bool;
    Directions::is_empty: fn(Directions) -> bool;
    Grid::empty: fn(Size) -> Grid;
    Grid::from_typed: fn(&str) -> Result<Grid, ParseGridError>;
    Grid::size: fn(&Grid) -> Size;
    Grid::get: fn(&Grid, Cell) -> Option<Tile>;
    Grid::set: fn(&mut Grid, Cell, Tile);
    Grid::set: fn(&mut Grid, Cell, Option<Tile>);
    Grid::max_tile: fn(&Grid) -> Option<Tile>;
    Grid::empty_cells: fn(&Grid) -> Cells;
    Grid::legal_moves: fn(&Grid) -> Directions;
    Grid::slide: fn(&Grid, Direction) -> Slide;
    Slide::grid: fn(&Slide) -> Grid;
    Slide::points: fn(&Slide) -> u64;
    Preset::as_str: fn(Preset) -> &'static str;
    Size::new: fn(usize, usize) -> Result<Size, SizeError>;
    Size::rows: fn(Size) -> usize;
    Size::columns: fn(Size) -> usize;
    Size::area: fn(Size) -> usize;
    Size::contains: fn(Size, Cell) -> bool;
    Tile::new: fn(u64) -> Option<Tile>;
    Tile::value: fn(Tile) -> u64;
    Tile::rank: fn(Tile) -> u8;
    Rules::builder: fn(Preset) -> RulesBuilder;
    Rules::preset: fn(&Rules) -> Preset;
    Rules::size: fn(&Rules) -> Size;
    Rules::four_chance: fn(&Rules) -> f64;
    Rules::start_tiles: fn(&Rules) -> usize;
    Rules::start_four_chance: fn(&Rules) -> f64;
    Rules::tiles_per_turn: fn(&Rules) -> usize;
    Rules::win_tile: fn(&Rules) -> Tile;
    Rules::stop_at_win: fn(&Rules) -> bool;
    Rules::allow_idle_moves: fn(&Rules) -> bool;
    Rules::max_moves: fn(&Rules) -> u64;
    Rules::starts: fn(&Rules) -> &[Grid];
    RulesBuilder::size: fn(RulesBuilder, Size) -> RulesBuilder;
    RulesBuilder::four_chance: fn(RulesBuilder, f64) -> RulesBuilder;
    RulesBuilder::start_tiles: fn(RulesBuilder, usize) -> RulesBuilder;
    RulesBuilder::start_four_chance: fn(RulesBuilder, f64) -> RulesBuilder;
    RulesBuilder::tiles_per_turn: fn(RulesBuilder, usize) -> RulesBuilder;
    RulesBuilder::win_tile: fn(RulesBuilder, Tile) -> RulesBuilder;
    RulesBuilder::stop_at_win: fn(RulesBuilder, bool) -> RulesBuilder;
    RulesBuilder::allow_idle_moves: fn(RulesBuilder, bool) -> RulesBuilder;
    RulesBuilder::max_moves: fn(RulesBuilder, u64) -> RulesBuilder;
    RulesBuilder::starts: fn(RulesBuilder, Vec<Grid>) -> RulesBuilder;
    RulesBuilder::build: fn(RulesBuilder) -> Result<Rules, RulesError>;
    RulesError::key: fn(&RulesError) -> &str;

    Deal::new: fn(u64, u64) -> Deal;
    Deal::seed: fn(Deal) -> u64;
    Deal::game: fn(Deal) -> u64;
    Rng::new: fn(u64) -> Rng;
    Rng::next_u64: fn(&mut Rng) -> u64;
    Rng::below: fn(&mut Rng, usize) -> usize;
    Rng::fraction: fn(&mut Rng) -> f64;
    Rng::chance: fn(&mut Rng, f64) -> bool;
    Rng::pick: fn(&mut Rng, Vec<u8>) -> Option<u8>;

    Analysis::from_values: fn(Vec<(Direction, f64)>) -> Analysis;
    Analysis::best: fn(&Analysis) -> Option<Direction>;
    Analysis::value: fn(&Analysis, Direction) -> Option<f64>;
    Analysis::risk: fn(&Analysis, Direction) -> Option<f64>;
    Analysis::depth: fn(&Analysis) -> u8;
    Analysis::nodes: fn(&Analysis) -> u64;
    Placement::at: fn(Cell) -> Placement;
    Placement::with_tile: fn(Placement, Tile) -> Placement;
    Placement::cell: fn(Placement) -> Cell;
    Placement::tile: fn(Placement) -> Option<Tile>;
    Role::as_str: fn(Role) -> &'static str;
    Scenario::new: fn(Grid) -> Scenario;
    Scenario::rules: fn(Scenario, Rules) -> Scenario;
    Scenario::seed: fn(Scenario, u64) -> Scenario;
    Scenario::time_limit: fn(Scenario, Duration) -> Scenario;
    Scenario::tiles_to_place: fn(Scenario, usize) -> Scenario;
    Scenario::picks_value: fn(Scenario, bool) -> Scenario;
    Turn::grid: fn(&Turn<'static>) -> Grid;
    Turn::rules: fn(&Turn<'static>) -> &'static Rules;
    Turn::score: fn(&Turn<'static>) -> u64;
    Turn::number: fn(&Turn<'static>) -> u64;
    Turn::legal_moves: fn(&Turn<'static>) -> Directions;
    Turn::tiles_to_place: fn(&Turn<'static>) -> usize;
    Turn::picks_value: fn(&Turn<'static>) -> bool;
    Turn::rng: for<'a> fn(&'a mut Turn<'static>) -> &'a mut Rng;
    Turn::elapsed: fn(&Turn<'static>) -> Duration;
    Turn::time_left: fn(&Turn<'static>) -> Option<Duration>;
    Turn::note: fn(&mut Turn<'static>, String);
    Turn::mark_cut_short: fn(&mut Turn<'static>);
    Turn::was_cut_short: fn(&Turn<'static>) -> bool;

    Game::new: fn(&Rules, Deal) -> Game;
    Game::rules: fn(&Game) -> &Rules;
    Game::deal: fn(&Game) -> Deal;
    Game::grid: fn(&Game) -> Grid;
    Game::score: fn(&Game) -> u64;
    Game::moves: fn(&Game) -> u64;
    Game::won: fn(&Game) -> bool;
    Game::phase: fn(&Game) -> Phase;
    Game::tiles_to_place: fn(&Game) -> usize;
    Game::slide: fn(&mut Game, Direction) -> Result<u64, IllegalStep>;
    Game::place: fn(&mut Game, Placement) -> Result<Tile, IllegalStep>;
    GameManager::new: fn(Rules) -> GameManager;
    GameManager::time: fn(GameManager, TimeControl) -> GameManager;
    GameManager::time_for: fn(GameManager, Role, TimeControl) -> GameManager;
    GameManager::picks_value: fn(GameManager, bool) -> GameManager;
    GameManager::play: fn(&GameManager, Deal, First, First) -> GameRecord;
    GameRecord::deal: fn(&GameRecord) -> Deal;
    GameRecord::score: fn(&GameRecord) -> u64;
    GameRecord::max_tile: fn(&GameRecord) -> Tile;
    GameRecord::moves: fn(&GameRecord) -> u64;
    GameRecord::won: fn(&GameRecord) -> bool;
    GameRecord::outcome: fn(&GameRecord) -> Outcome;
    GameRecord::final_grid: fn(&GameRecord) -> Grid;
    GameRecord::player_time: fn(&GameRecord) -> Duration;
    GameRecord::max_turn_time: fn(&GameRecord) -> Duration;
    GameRecord::computer_time: fn(&GameRecord) -> Duration;
    GameRecord::short_turns: fn(&GameRecord) -> u64;
    GameRecord::detail: fn(&GameRecord) -> &str;
    Outcome::as_str: fn(Outcome) -> &'static str;
    Outcome::forfeited_by: fn(Outcome) -> Option<Role>;
    TimeControl::turn: fn(TimeControl, Duration) -> TimeControl;
    TimeControl::turn: fn(TimeControl, Option<Duration>) -> TimeControl;
    TimeControl::allowance: fn(TimeControl, Duration) -> TimeControl;
    TimeControl::startup: fn(TimeControl, Duration) -> TimeControl;
    TimeControl::startup: fn(TimeControl, Option<Duration>) -> TimeControl;
    TimeControl::clock: fn(TimeControl, ClockKind) -> TimeControl;

    Cancel::new: fn() -> Cancel;
    Cancel::cancel: fn(&Cancel);
    Cancel::is_cancelled: fn(&Cancel) -> bool;
    Kind::source: fn(Kind, &'static str) -> Kind;
    Kind::role: fn(&Kind) -> Role;
    Kind::description: fn(&Kind) -> &str;
    Options::flag: fn(&mut Options, &str, bool, &str) -> bool;
    Options::integer: fn(&mut Options, &str, u8, RangeInclusive<u8>, &str) -> u8;
    Options::number: fn(&mut Options, &str, f64, RangeInclusive<f64>, &str) -> f64;
    Options::choice: fn(&mut Options, &str, &[(&str, String)], &str) -> String;
    Options::text: fn(&mut Options, &str, &str, &str) -> String;
    Options::file: fn(&mut Options, &str, &str) -> Option<PathBuf>;
    Options::path: fn(&mut Options, &str, &str) -> Option<PathBuf>;
    Options::reject: fn(&mut Options, &str, String);
    Preparation::picks_value: fn(&Preparation<'static>) -> bool;
    Preparation::rules: for<'a> fn(&'a Preparation<'static>) -> &'a Rules;
    Preparation::progress: fn(&Preparation<'static>, f64) -> Result<(), Box<dyn Error + Send + Sync>>;
    Registry::new: fn() -> Registry;
    Registry::builtin: fn() -> Registry;
    Registry::with: fn(Registry, String, Kind) -> Registry;

    Adversary::new: fn(Shape, Limit) -> Adversary<Shape>;
    Expectimax::new: fn(Shape, Limit) -> Expectimax<Shape>;
    Expectimax::min_chance: fn(Expectimax<Shape>, MinChance) -> Expectimax<Shape>;
    Expectimax::analyse: fn(&mut Expectimax<Shape>, &mut Turn) -> Analysis;
    Minimax::new: fn(Shape, Limit) -> Minimax<Shape>;
    Minimax::analyse: fn(&mut Minimax<Shape>, &mut Turn) -> Analysis;
    Limit::depth: fn(u8) -> Limit;
    Limit::auto: fn() -> Limit;
    Limit::think: fn(Limit, Duration) -> Limit;
    Limit::threads: fn(Limit, usize) -> Limit;
    Limit::from_options: fn(&mut Options) -> Limit;
    MinChance::new: fn(f64) -> Option<MinChance>;
    MinChance::from_options: fn(&mut Options) -> MinChance;
    Shape::new: fn(ShapeWeights) -> Shape;
    ShapeWeights::steep: fn() -> ShapeWeights;

    Environment::new: fn(&Rules, u64) -> Environment;
    Environment::reset: fn(&mut Environment) -> Grid;
    Environment::grid: fn(&Environment) -> Grid;
    Environment::score: fn(&Environment) -> u64;
    Environment::legal_moves: fn(&Environment) -> Directions;
    Environment::step: fn(&mut Environment, Direction) -> Result<learn::Step, IllegalStep>;
    learn::Step::reward: fn(&learn::Step) -> u64;
    learn::Step::after_state: fn(&learn::Step) -> Grid;
    learn::Step::grid: fn(&learn::Step) -> Grid;
    learn::Step::terminated: fn(&learn::Step) -> bool;
    learn::Step::truncated: fn(&learn::Step) -> bool;
    Network::built_in: fn() -> Network;
    Network::open: fn(PathBuf) -> Result<Network, NetworkError>;
    Network::size: fn(&Network) -> Size;
    Solution::moves: fn(&Solution, &Grid) -> Option<Analysis>;
    Solution::placements: fn(&Solution, &Grid, usize) -> Option<Vec<(Placement, f64)>>;

    Champion::new: fn(Knowledge, Limit) -> Champion;
    Champion::analyse: fn(&mut Champion, &mut Turn) -> Analysis;

    Config::load: fn(PathBuf) -> Result<Config, ConfigError>;
    Config::parse: fn(&str) -> Result<Config, ConfigError>;
    Config::set: fn(Config, &str) -> Result<Config, ConfigError>;
    Config::check: fn(&Config, &Registry) -> Result<Plan, ConfigError>;
    Entrant::name: fn(&Entrant) -> &str;
    Entrant::role: fn(&Entrant) -> Role;
    Entrant::kind: fn(&Entrant) -> &str;
    Plan::name: fn(&Plan) -> &str;
    Plan::games: fn(&Plan) -> u64;
    Plan::seed: fn(&Plan) -> u64;
    Plan::rules: fn(&Plan) -> &Rules;
    Plan::entrants: fn(&Plan, Role) -> &[Entrant];
    Plan::warnings: fn(&Plan) -> &[String];
    Plan::total_games: fn(&Plan) -> u64;

    Tournament::new: fn(Plan) -> Tournament;
    Tournament::save_in: fn(Tournament, PathBuf) -> Tournament;
    Tournament::save_under: fn(Tournament, PathBuf) -> Tournament;
    Tournament::resume: fn(Tournament) -> Tournament;
    Tournament::cancel_on: fn(Tournament, Cancel) -> Tournament;
    Tournament::run: fn(Tournament) -> Result<Run, RunError>;
    Run::report: fn(&Run) -> &Report;
    Run::folder: fn(&Run) -> Option<&Path>;
    Run::played: fn(&Run) -> u64;
    Run::kept: fn(&Run) -> u64;
    Run::unplayed: fn(&Run) -> u64;
    Run::withdrawals: fn(&Run) -> &[Withdrawal];
    Run::was_cancelled: fn(&Run) -> bool;
    Withdrawal::role: fn(&Withdrawal) -> Role;
    Withdrawal::name: fn(&Withdrawal) -> &str;
    Withdrawal::reason: fn(&Withdrawal) -> &str;

    Report::read: fn(&[PathBuf]) -> Result<Report, ReportError>;
    Report::warnings: fn(&Report) -> &[String];
    Report::save: fn(&Report, PathBuf) -> Result<(), ReportError>;
    Report::save_figures: fn(&Report, PathBuf) -> Result<(), ReportError>;
    Report::to_html: fn(&Report) -> String;
    Standing::player: fn(&Standing) -> &str;
    Standing::computer: fn(&Standing) -> &str;
    Standing::rules: fn(&Standing) -> &str;
    Standing::games: fn(&Standing) -> u64;
    Standing::rank: fn(&Standing) -> Option<RangeInclusive<usize>>;
    Standing::elo: fn(&Standing) -> Option<f64>;
    Standing::mean_score: fn(&Standing) -> Option<f64>;
    Standing::share_of_best: fn(&Standing) -> Option<f64>;
    Standing::mean_interval: fn(&Standing) -> Option<RangeInclusive<f64>>;
    Standing::median_score: fn(&Standing) -> Option<f64>;
    Standing::win_rate: fn(&Standing) -> Option<f64>;
    Standing::reach: fn(&Standing, Tile) -> Option<f64>;
    Standing::max_tile: fn(&Standing) -> Option<Tile>;
    Standing::forfeits: fn(&Standing) -> u64;
    Standing::computer_forfeits: fn(&Standing) -> u64;
    Standing::mean_turn_time: fn(&Standing) -> Option<Duration>;
    Standing::short_turns: fn(&Standing) -> u64;

    Replays::open: fn(PathBuf) -> Result<Replays, ReadError>;
    Replays::rules: fn(&Replays) -> &Rules;
    Replays::games: fn(&Replays) -> u64;
    Replays::find: fn(&Replays, Option<&str>, Option<&str>, Pick) -> Result<Replay, ReadError>;
    Replay::player: fn(&Replay) -> &str;
    Replay::computer: fn(&Replay) -> &str;
    Replay::rules: fn(&Replay) -> &Rules;
    Replay::record: fn(&Replay) -> &GameRecord;
    Replay::steps: fn(&Replay) -> &[results::Step];
    results::verify: fn(PathBuf, fn(&str)) -> Result<Verified, FolderError>;
    Verified::matched: fn(&Verified) -> u64;
    Verified::unreplayed: fn(&Verified) -> u64;
    Verified::problems: fn(&Verified) -> u64;
    Verified::missing: fn(&Verified) -> &[Missing];
    Missing::games: fn(&Missing) -> u64;

    arena2048::cli::run: fn(Registry) -> std::process::ExitCode;
}

// What may stand in a constant.
const _: () = {
    let (size, cell) = (Size::CLASSIC, Cell::new(1, 2));
    assert!(size.contains(cell) && size.area() == size.rows() * size.columns());
    let placement = Placement::at(cell).with_tile(Tile::FOUR);
    assert!(placement.cell().row() + placement.cell().column() == 3);
    assert!(placement.tile().unwrap().rank() == 2 && Tile::TWO.value() == 2);
    assert!(Tile::new(3).is_none() && Direction::ALL[3].index() == 3);
    assert!(Deal::new(7, 1).seed() == 7 && Deal::new(7, 1).game() == 1);
    assert!(Outcome::Won.forfeited_by().is_none());
    let _ = [
        Direction::Up.as_str(),
        Role::Player.as_str(),
        Preset::Even.as_str(),
        Outcome::Won.as_str(),
    ];
};

// A match with no `_` stops compiling when a variant is added.
fn closed_enums(direction: Direction, role: Role, phase: Phase, step: results::Step) {
    let (Direction::Up | Direction::Down | Direction::Left | Direction::Right) = direction;
    let (Role::Player | Role::Computer) = role;
    let (Phase::Slide | Phase::Place | Phase::Over(_)) = phase;
    match step {
        results::Step::Slide {
            direction,
            points,
            time,
            ..
        } => _ = (direction as Direction, points as u64, time as Duration),
        results::Step::Place { cell, tile, .. } => _ = (cell as Cell, tile as Tile),
    }
}

fn variants_that_users_make(cell: Cell, legal: Directions) {
    [
        Preset::Classic,
        Preset::Course,
        Preset::Double,
        Preset::Even,
    ];
    [ClockKind::Wall, ClockKind::Cpu];
    [Outcome::NoMoves, Outcome::Won, Outcome::MoveLimit];
    [Offence::Timeout, Offence::Illegal, Offence::Crash]
        .map(|offence| Outcome::Forfeit(Role::Player, offence));
    [
        Pick::Game(1_u64),
        Pick::Best,
        Pick::Worst,
        Pick::FirstForfeit,
    ];
    [
        BuiltIn::Shape(Shape::default()),
        BuiltIn::Corner(Corner),
        BuiltIn::Ntuple(Network::built_in()),
    ];
    [
        IllegalStep::IdleMove(Direction::Up, legal),
        IllegalStep::OffBoard(cell, Size::CLASSIC),
        IllegalStep::Occupied(cell, Tile::TWO),
        IllegalStep::WrongValue(Tile::TWO),
        IllegalStep::OutOfTurn,
    ];
}

fn fields_that_users_read(
    grid: ParseGridError,
    run: RunError,
    folder: FolderError,
    read: ReadError,
    news: Progress,
    weights: ShapeWeights,
) {
    match grid {
        ParseGridError::NotATile { cell, found, .. } => _ = (cell as Cell, found as String),
        ParseGridError::Ragged {
            row,
            expected,
            found,
            ..
        } => _ = [row, expected, found] as [usize; 3],
        ParseGridError::Size(error) => _ = error as SizeError,
        _ => {}
    }
    match run {
        RunError::Folder(error) => _ = error as FolderError,
        RunError::Prepare {
            role, name, reason, ..
        } => _ = (role as Role, [name, reason] as [String; 2]),
        RunError::Cancelled => {}
        RunError::Write(error) => _ = error as WriteError,
        RunError::Report(error) => _ = error as ReportError,
        RunError::Worker(error) => _ = error as std::io::Error,
        _ => {}
    }
    match folder {
        FolderError::Taken(path) | FolderError::Busy(path) => _ = path as PathBuf,
        FolderError::OtherPlan(words) => _ = words as String,
        FolderError::Unreadable(error) => _ = error as ReadError,
        FolderError::Unusable(error) => _ = error as WriteError,
        _ => {}
    }
    match read {
        ReadError::NotARun(path) => _ = path as PathBuf,
        ReadError::RunFile(error) => _ = error as ConfigError,
        ReadError::Io { path, cause, .. } => _ = (path as PathBuf, cause as std::io::Error),
        ReadError::Malformed { path, what, .. } => _ = (path as PathBuf, what as String),
        ReadError::NotFound(words) => _ = words as String,
        _ => {}
    }
    match news {
        Progress::Preparing { entrant, share, .. } => _ = (entrant as &Entrant, share + 0.0_f64),
        Progress::Played {
            player,
            computer,
            record,
            ..
        } => _ = ([player, computer] as [&Entrant; 2], record as &GameRecord),
        Progress::SetAside { games, folder, .. } => _ = (games + 0_u64, folder as &Path),
        Progress::Isolated(entrant) => _ = entrant as &Entrant,
        Progress::Withdrawn(withdrawal) => _ = withdrawal as &Withdrawal,
        Progress::Remaining(games) => _ = games + 0_u64,
        _ => {}
    }
    let _: [f64; 12] = [
        weights.empty_weight,
        weights.merge_weight,
        weights.merge_mass_weight,
        weights.monotonicity_weight,
        weights.inner_monotonicity_weight,
        weights.smoothness_weight,
        weights.mass_weight,
        weights.largest_weight,
        weights.loss_weight,
        weights.height_power,
        weights.mass_power,
        weights.margin,
    ];
}

/// Has only the required methods.
struct First;

impl Player for First {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        turn.legal_moves().next().unwrap()
    }
}

impl Computer for First {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        Placement::at(turn.grid().empty_cells().next().unwrap())
    }
}

impl Evaluation for First {
    fn evaluate(&self, grid: &Grid) -> f64 {
        grid.tiles()
            .map(|(cell, tile): (Cell, Tile)| tile.value() as f64 / (1 + cell.row()) as f64)
            .sum()
    }
}

/// Has every optional method too. It borrows, and is not `Sync`.
struct Thorough<'a>(&'a mut std::cell::Cell<u64>);

impl Player for Thorough<'_> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        self.0.set(turn.number());
        self.rate_moves(turn).unwrap().best().unwrap()
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        Some(Expectimax::new(Points, Limit::depth(1)).analyse(turn))
    }
}

struct Points;

impl Evaluation for Points {
    fn evaluate(&self, _: &Grid) -> f64 {
        0.0
    }

    fn adds_points(&self) -> bool {
        true
    }

    fn lost_value(&self, _: &Grid) -> Option<f64> {
        Some(0.0)
    }

    fn margin(&self, _: &Grid) -> Option<f64> {
        None
    }
}

struct Scorer<'a>(&'a mut u64);

impl Observer for Scorer<'_> {
    fn observe(&mut self, event: Event, game: &Game) {
        match event {
            Event::Started => assert_eq!(game.moves(), 0),
            Event::Slid {
                direction,
                points,
                time,
                ..
            } => {
                let _: (Direction, Duration) = (direction, time);
                *self.0 += points;
            }
            Event::Placed { cell, tile, .. } => assert_eq!(game.grid().get(cell), Some(tile)),
            Event::Ended(outcome) => assert_eq!(outcome, Outcome::NoMoves),
            _ => {}
        }
    }
}

fn registry() -> Registry {
    let searcher = Kind::prepared_player("Searches", |options| {
        let limit = Limit::from_options(options);
        let prepare = BuiltIn::for_expectimax(options, limit);
        move |preparation: &Preparation| {
            let evaluation = prepare(preparation)?;
            Ok(move || Expectimax::new(evaluation(), limit))
        }
    });
    let rival = Kind::prepared_computer("Searches", |options| {
        let prepare = BuiltIn::from_options(options);
        move |preparation: &Preparation| {
            let evaluation = prepare(preparation)?;
            Ok(move || Adversary::new(evaluation(), Limit::depth(1)))
        }
    });
    let learned = Kind::prepared_player("Has tables", |options| {
        let (load, solve) = (
            Network::from_options(options),
            Solution::from_options(options, Role::Player),
        );
        let know = Knowledge::from_options(options);
        move |preparation: &Preparation| -> Result<_, PrepareError> {
            let _: (Network, Solution) = (load(preparation)?, solve(preparation)?);
            let _: Knowledge = know(preparation)?;
            Ok(|| First)
        }
    });
    Registry::new()
        .with("first", Kind::player("The first move", |_| || First))
        .with("first", Kind::computer("The first cell", |_| || First))
        .with("top", Kind::evaluation("Tiles at the top", |_| First))
        .with("searcher", searcher)
        .with("rival", rival)
        .with("learned", learned)
}

#[test]
fn text_is_read() {
    let grid: Result<Grid, ParseGridError> = "2,2/0,4".parse();
    let direction: Result<Direction, ParseDirectionError> = "left".parse();
    let size: Result<Size, SizeError> = "2x2".parse();
    let after = grid.unwrap().slide(direction.unwrap()).grid();
    assert_eq!(after.to_string(), "4,0/4,0");
    assert_eq!(size.unwrap().cells().nth(2), Some(Cell::new(1, 0)));
}

#[test]
fn one_game_is_played() {
    let (mut turns, mut points) = (std::cell::Cell::new(0), 0);
    let manager = GameManager::new(Rules::default()).time(TimeControl::default().turn(None));
    let record = manager.play_observed(
        Deal::new(1, 1),
        Thorough(&mut turns),
        First,
        Scorer(&mut points),
    );
    assert_eq!((record.moves(), record.score()), (turns.get(), points));

    let over = Scenario::new(record.final_grid());
    assert!(over.ask(|turn: &mut Turn| turn.legal_moves()).is_empty());
}

#[test]
fn a_tournament_is_played_saved_and_read() -> Result<(), Box<dyn Error>> {
    let (registry, folder) = (registry(), tempfile::tempdir()?);
    assert_eq!(
        registry
            .kinds(Role::Computer)
            .map(|(name, _): (&str, &Kind)| name)
            .collect::<Vec<_>>(),
        ["first", "rival"]
    );
    let config = Config::parse(
        "games = 2
         time = { turn_ms = 0, startup_ms = 0 }
         rules.max_moves = 20
         players = [{ kind = 'first' }, { kind = 'top', depth = 1 }, { kind = 'searcher', depth = 1 }]
         computers = [{ kind = 'first' }, { kind = 'rival' }]",
    )?;
    let mut played = 0;
    let tournament = Tournament::new(config.check(&registry)?).save_in(folder.path());
    let run = tournament
        .run_observed(|news| played += u64::from(matches!(news, Progress::Played { .. })))?;
    assert_eq!((played, run.played()), (12, 12));

    let report = Report::read(&[folder.path()])?;
    assert_eq!(
        report.standings().map(Standing::games).collect::<Vec<_>>(),
        [2; 6]
    );
    assert_eq!(results::verify(folder.path(), |_| {})?.matched(), 12);

    let replays = Replays::open(folder.path())?;
    assert_eq!(
        replays.names(Role::Computer).collect::<Vec<&str>>(),
        ["first", "rival"]
    );
    let replay = replays.find(Some("top"), Some("rival"), Pick::Game(2))?;
    let end: Game = replay.positions().last().unwrap();
    assert_eq!(end.grid(), replay.record().final_grid());
    Ok(())
}
