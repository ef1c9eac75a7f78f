//! `serve`: the views in a browser.

use std::io::ErrorKind;
use std::path::PathBuf;

use arena2048_game::agent::Role;
use arena2048_tournament::kinds::Registry;
use clap::Args;

use super::config_args::ConfigArgs;
use super::files::RESULTS;
use super::{Exit, Failure, contestants, interrupt};
use crate::live::LiveSetup;
use crate::terminal::Console;
use crate::web::{Catalog, Server, Site};

/// Play, watch and look at results in a browser
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 serve
  arena2048 serve --port 8080 --no-open --prepare expectimax:depth=5")]
pub(super) struct Serve {
    /// The port on 127.0.0.1; 0 picks any free port
    #[arg(
        long,
        value_name = "N",
        default_value_t = 2048,
        overrides_with = "port"
    )]
    port: u16,

    /// Print the address, but do not open a browser
    #[arg(long, overrides_with = "no_open")]
    no_open: bool,

    /// The folder that holds the runs
    #[arg(long, value_name = "DIR", default_value = RESULTS)]
    results: PathBuf,

    /// Prepare this Player at start-up, however long that takes, and offer it on the page; may be repeated
    #[arg(long, value_name = "PLAYER")]
    prepare: Vec<String>,

    /// Like --prepare, for a Computer
    #[arg(long, value_name = "COMPUTER")]
    prepare_computer: Vec<String>,

    #[command(flatten)]
    config: ConfigArgs,
}

impl Serve {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let setup = LiveSetup::new(self.config.load()?, registry)?;
        let server = self.bind()?;
        let mut ready = Vec::new();
        for (role, arguments) in Role::BOTH
            .into_iter()
            .zip([&self.prepare, &self.prepare_computer])
        {
            for argument in arguments {
                ready.push(contestants::prepare(&setup, role, Some(argument))?);
            }
        }
        let catalog = Catalog::new(setup, ready);

        let cancel = interrupt::cancels()?;
        let cannot_serve = |error| Failure::failed(format_args!("cannot serve: {error}"));
        let address = format!("http://{}/", server.address().map_err(cannot_serve)?);
        console
            .print(&format!("{address}\n"))
            .map_err(Failure::output)?;
        Console::note("Serving to this machine only. Ctrl-C stops it.");
        if !self.no_open && open::that_detached(&address).is_err() {
            Console::warn("cannot open a browser; go to that address yourself");
        }
        let site = Site::new(catalog, self.results);
        server.run(site, &cancel).map_err(cannot_serve)?;
        Ok(Exit::Interrupted)
    }

    fn bind(&self) -> Result<Server, Failure> {
        let port = self.port;
        Server::bind(port).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => Failure::failed(format_args!(
                "port {port} is in use, perhaps by another `arena2048 serve`; \
                 choose another with --port, or any free one with --port 0"
            )),
            _ => Failure::failed(format_args!("cannot listen on port {port}: {error}")),
        })
    }
}
